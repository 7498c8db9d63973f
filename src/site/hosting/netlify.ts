import { hasHttpScheme } from '../../model/url.js';
import { type HeaderRule, readHeadersFile } from './header-rules.js';
import {
  assumeGooglebot,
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
import { findFunctionRoutes, functionMatcher } from './netlify-functions.js';
import { NetlifyRedirects, type RedirectMatch } from './netlify-redirects.js';
import { type Project, readRuleLines } from './project.js';
import { literalsOfPattern, RuleIndex } from './rule-index.js';
import { wildcardSource } from './wildcards.js';

const PRETTY_URLS = "Netlify's Pretty URLs";
const PRETTY_URLS_ASSUMED = `${PRETTY_URLS} were taken to be on, as they are by default. If they are off, say so in netlify.toml: pretty_urls = false under [build.processing.html].`;
const LAST_HEADER_ASSUMED =
  "Where several rules set X-Robots-Tag for one URL, the last was taken to win, as on Netlify's dev server.";

/**
 * Netlify: functions first, then the first redirect that matches, from `_redirects` and then from `netlify.toml`.
 * A file shadows a rule unless that is forced.
 */
export async function open(project: Project): Promise<Host> {
  // Its reader is slow to load, and most sites have only a `_redirects`.
  const reader = project.findAll(['netlify.toml']).length > 0 ? await import('./netlify-config.js') : undefined;
  const config = reader && project.findConfig(['netlify.toml'], (file) => [reader.readNetlifyConfig(file)]);
  const [redirectsFile, headersFile] = [project.inFolder('_redirects'), project.inFolder('_headers')];
  const lines = [...readRuleLines(redirectsFile), ...(config?.redirects ?? [])];
  const redirects = await NetlifyRedirects.open(lines);
  const fromFile = readHeaders(headersFile);
  const headerRules = [...fromFile.rules, ...(config?.headers ?? [])];
  const headersFor = headerMatcher(headerRules);
  const functionFor = functionMatcher([
    ...(config?.edgeFunctions ?? []),
    ...(config ? [config.base] : project.places.slice(1)).flatMap((base) =>
      findFunctionRoutes(base, config?.functionFolders ?? []),
    ),
  ]);

  return {
    name: 'Netlify',
    config,
    read: [redirectsFile, headersFile, config?.file].filter((file) => file !== undefined),
    sources: [...redirects.sources, ...headerRules.map(({ pattern }) => pattern)],
    ignored: [...redirects.ignored, ...fromFile.ignored],
    assumptions: assumeGooglebot(
      lines
        .filter(({ text }) => /\s(Country|Language|Role|Cookie)=/.test(text))
        .map(({ file, line }) => `${file}:${line}`),
    ),
    answer(request, files) {
      const own = lookUp(request, files, config?.prettyUrls);
      const computed = request.path.startsWith('/.netlify/') ? '/.netlify/' : functionFor(request.path, !!own);
      if (computed !== undefined) return computedBy(computed);
      const match = redirects.match(request, !!own);
      const answer = match ? follow(match, request, files) : (own ?? NOT_FOUND);
      if ('unchecked' in answer || answer.file === undefined) return answer;
      const headers = headersFor(request);
      const isContested =
        new Set(headers.flatMap(({ name, value }) => (name === 'x-robots-tag' ? value : []))).size > 1;
      return { ...answer, headers: lastOfEach(headers), assumed: isContested ? LAST_HEADER_ASSUMED : undefined };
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
  const index = new RuleIndex<HeaderRule & { regex?: RegExp }>(rules, ({ pattern }) => literalsOfPattern(pattern));
  const compile = (pattern: string): RegExp => {
    const source = wildcardSource(`/${pattern}`.replace(/\/+/g, '/').replace(/\/$/, ''));
    return new RegExp(`^${source.replace(/\/\.\*$/, '(?:/.*)?')}/?$`, 'i');
  };
  return (request) =>
    index
      .candidates(request)
      .flatMap((rule) => ((rule.regex ??= compile(rule.pattern)).test(request.path) ? rule.set : []));
}
