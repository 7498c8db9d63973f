import { hasHttpScheme } from '../../model/url.js';
import { type HeaderRule, readHeadersFile } from './header-rules.js';
import {
  assumeGooglebot,
  behindMiddleware,
  computedBy,
  type Files,
  type HeaderLine,
  type Host,
  type HostAnswer,
  type HostRequest,
  type IgnoredRule,
  keepQuery,
  lastOfEach,
  NOT_FOUND,
  pathOf,
  proxiedBy,
  REDIRECT_STATUSES,
  type StaticAnswer,
} from './host.js';
import { findFunctionRoutes } from './netlify-functions.js';
import { NetlifyRedirects, type RedirectMatch } from './netlify-redirects.js';
import { findNetlifySettings } from './netlify-settings.js';
import { type Project, readRuleLines } from './project.js';
import { literalsOfPattern, RuleIndex } from './rule-index.js';
import { wildcardMatcher } from './wildcards.js';

const PRETTY_URLS = "Netlify's Pretty URLs";
const PRETTY_URLS_ASSUMED = `${PRETTY_URLS} were taken to be on, as they are by default. If they are off, say so in netlify.toml: pretty_urls = false under [build.processing.html].`;
const LAST_HEADER_ASSUMED =
  "Where several rules set X-Robots-Tag for one URL, the last was taken to win, as on Netlify's dev server.";

/**
 * Netlify: functions first, then the first redirect that matches, from `_redirects` and then from the configs.
 * A file shadows a rule unless that is forced.
 */
export async function open(project: Project): Promise<Host> {
  const settings = await findNetlifySettings(project);
  const [redirectsFile, headersFile] = [project.inFolder('_redirects'), project.inFolder('_headers')];
  const lines = [...readRuleLines(redirectsFile), ...settings.redirects];
  if (settings.fallback && !lines.some(({ text }) => /^\/\*\s/.test(text))) lines.push(settings.fallback);
  const redirects = await NetlifyRedirects.open(lines);
  const fromFile = readHeaders(headersFile);
  const headerRules = [...fromFile.rules, ...settings.headers];
  const headersFor = headerMatcher(headerRules);
  const functions = findFunctionRoutes(settings.functionFolders, settings.edgeFunctions);

  const applyRules = (request: HostRequest, files: Files, own: StaticAnswer | undefined): HostAnswer => {
    const match = redirects.match(request, !!own);
    const answer = match ? follow(match, request, files) : (own ?? NOT_FOUND);
    if ('unchecked' in answer || answer.file === undefined) return answer;
    const headers = headersFor(request);
    const isContested = new Set(headers.flatMap(({ name, value }) => (name === 'x-robots-tag' ? value : []))).size > 1;
    return { ...answer, headers: lastOfEach(headers), assumed: isContested ? LAST_HEADER_ASSUMED : undefined };
  };

  return {
    name: 'Netlify',
    config: settings.config,
    read: [redirectsFile, headersFile, ...settings.read].filter((file) => file !== undefined),
    sources: [...redirects.sources, ...headerRules.map(({ pattern }) => pattern)],
    ignored: [...redirects.ignored, ...fromFile.ignored],
    assumptions: assumeGooglebot(
      lines
        .filter(({ text }) => /\s(Country|Language|Role|Cookie)=/.test(text))
        .map(({ file, line }) => `${file}:${line}`),
    ),
    answer(request, files) {
      if (request.path.startsWith('/.netlify/')) return computedBy('/.netlify/');
      const own = lookUp(request, files, settings.prettyUrls);
      const running = functions.filter(({ covers, role }) => !(own && role === 'fills-gaps') && covers(request.path));
      const owner = running.find(({ role }) => role !== 'middleware');
      if (owner) return computedBy(owner.rule);
      const answer = applyRules(request, files, own);
      return running[0] ? behindMiddleware(running[0].rule, answer, !!own) : answer;
    },
  };
}

/** Netlify keeps file names in lower case, and finds a page with or without its slash and its extension. */
function lookUp({ path, query }: HostRequest, files: Files, prettyUrls: boolean | undefined): StaticAnswer | undefined {
  const exact = files.findInAnyCase(path);
  if (exact !== undefined) return /\/_(redirects|headers)$/.test(path) ? undefined : { status: 200, file: exact };
  const bare = path.replace(/\/$/, '');
  const flat = files.findInAnyCase(`${bare}.html`);
  const file = flat ?? files.findInAnyCase(`${bare}/index.html`);
  if (file === undefined) return undefined;
  const below = (flat ? bare : `${bare}/`).slice(files.root.length);
  const pretty = files.root + below.replace(/%..|[A-Z]/g, (part) => (part.length > 1 ? part : part.toLowerCase()));
  if (pretty === path || prettyUrls === false) return { status: 200, file };
  return {
    status: 301,
    location: pretty + query,
    rule: PRETTY_URLS,
    assumed: prettyUrls ? undefined : PRETTY_URLS_ASSUMED,
  };
}

function follow({ to, status, rule }: RedirectMatch, request: HostRequest, files: Files): HostAnswer {
  if (REDIRECT_STATUSES.includes(status)) return { status, location: keepQuery(to, request.query), rule };
  if (status >= 300) return { status, rule };
  if (hasHttpScheme(to)) return proxiedBy(rule);
  if (to.startsWith('/.netlify/')) return computedBy(rule);
  // The destination of a rewrite does not go through the rules again.
  const file = lookUp({ ...request, path: pathOf(to) }, files, false)?.file;
  return file === undefined ? { status: 404, rule } : { status, file, rule };
}

function readHeaders(file: string | undefined): { rules: HeaderRule[]; ignored: IgnoredRule[] } {
  const { rules, ignored } = readHeadersFile(file);
  for (const { pattern, unset, file, line } of rules) {
    if (!pattern.startsWith('/'))
      ignored.push({ file, line, problem: 'a header rule cannot name a host', validOnOtherHost: true });
    for (const { line } of unset)
      ignored.push({ file, line, problem: 'a header cannot be taken back', validOnOtherHost: true });
  }
  return { rules: rules.filter(({ pattern }) => pattern.startsWith('/')), ignored };
}

/** Header rules heed neither letter case nor a closing slash, and `/a/*` covers `/a`. */
function headerMatcher(rules: readonly HeaderRule[]): (request: HostRequest) => HeaderLine[] {
  type Rule = HeaderRule & { covers?: (path: string) => boolean };
  const index = new RuleIndex<Rule>(rules, ({ pattern }) => literalsOfPattern(pattern));
  return (request) =>
    index.candidates(request).flatMap((rule) => {
      rule.covers ??= wildcardMatcher([`/${rule.pattern}`.replace(/\/+/g, '/')], rule.rule, 'i');
      return rule.covers(request.path) ? rule.set : [];
    });
}
