import { relative, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { Minimatch } from 'minimatch';
import { z } from 'zod';
import { messageOf } from '../../model/errors.js';
import { readHostConfig } from './config-file.js';
import {
  assumeGooglebot,
  computedBy,
  type Host,
  type HostRequest,
  lastOfEach,
  NOT_FOUND,
  pathOf,
  answerWithFile,
  type StaticAnswer,
} from './host.js';
import { type Project, unreadable } from './project.js';
import { literalsOfPattern, literalsOfRegex, RuleIndex } from './rule-index.js';

const pattern = z.object({ source: z.string(), glob: z.string(), regex: z.string() }).partial();
const site = z.object({
  public: z.string().optional(),
  /** The source of a framework's app, which Firebase builds itself. */
  source: z.string().optional(),
  ignore: z.array(z.string()).default([]),
  cleanUrls: z.boolean().default(false),
  trailingSlash: z.boolean().optional(),
  i18n: z.object({ root: z.string() }).optional(),
  redirects: z.array(pattern.extend({ destination: z.string(), type: z.int().default(301) })).default([]),
  rewrites: z.array(pattern.extend({ destination: z.string().optional() })).default([]),
  headers: z.array(pattern.extend({ headers: z.array(z.object({ key: z.string(), value: z.string() })) })).default([]),
});

type Site = z.infer<typeof site>;
type Captured = Record<string, string | undefined>;
type Rule<T> = T & z.infer<typeof pattern> & { rule: string; test?: (path: string) => Captured | undefined };
type Config = Site & { publish?: string; placeOf: (...path: (string | number)[]) => string };

/** Firebase Hosting: redirects, then files, then rewrites. Headers go by the path that was asked for. */
export function open(project: Project): Host {
  const config = project.findConfig(['firebase.json'], readSites);
  const settings: Config = config ?? { ...site.parse({}), placeOf: () => '' };
  const { placeOf, i18n } = settings;
  const redirectsFor = matcher(settings.redirects.map(fromTop), (nth) => placeOf('redirects', nth));
  const rewritesFor = matcher(settings.rewrites, (nth) => placeOf('rewrites', nth));
  const headersFor = matcher(settings.headers.map(fromTop), (nth) => placeOf('headers', nth));
  const ignored = settings.ignore.map((glob) => new Minimatch(glob, { dot: true }));
  const isPublished = (file: string): boolean =>
    !ignored.some((glob) => glob.match(relative(project.folder, file).split(sep).join('/')));

  return {
    name: 'Firebase Hosting',
    config,
    read: config && [config.file],
    sources: [...settings.redirects, ...settings.rewrites, ...settings.headers].map(
      (one) => globOf(one) ?? one.regex ?? '',
    ),
    assumptions: assumeGooglebot(i18n ? [placeOf('i18n')] : []),
    answer(request, files) {
      if (request.path.startsWith('/__/')) return computedBy("Firebase's reserved /__/");
      for (const [{ destination, type, rule }, captured] of redirectsFor(request)) {
        // A capture of no segments takes its slash with it.
        const filled = destination.replace(/(\/?):(\w+)[*+?]?/g, (all, slash: string, name: string) => {
          const value = captured[name];
          return Object.hasOwn(captured, name) ? (value === undefined ? '' : slash + encodeURI(value)) : all;
        });
        const to = filled || '/';
        return {
          status: type,
          location: to + (to.includes('?') ? request.query.replace('?', '&') : request.query),
          rule,
        };
      }
      const local = i18n && `${files.root}${i18n.root.replace(/^\/|\/$/g, '')}/ALL_us/`;
      const find = (path: string): string | undefined =>
        [local && files.find(local + path.slice(files.root.length)), files.find(path)].find(
          (file) => file && isPublished(file),
        );
      let answer = lookUp(request, find, settings);
      if (!answer) {
        const [rewrite] = rewritesFor(request).next().value ?? [];
        if (!rewrite) return NOT_FOUND;
        if (rewrite.destination === undefined) return computedBy(rewrite.rule);
        answer = { ...(answerWithFile(find(pathOf(rewrite.destination))) ?? NOT_FOUND), rule: rewrite.rule };
      }
      const lines = [...headersFor(request)].flatMap(([{ headers, rule }]) =>
        headers.map(({ key, value }) => ({ name: key.toLowerCase(), value, rule })),
      );
      return { ...answer, headers: lastOfEach(lines) };
    },
  };
}

function readSites(file: string): Config[] {
  // `hosting` is one site or a list. As a union, a mistake in it could not be placed.
  const isList = Array.isArray(readHostConfig(file, z.object({ hosting: z.unknown().optional() })).value.hosting);
  const { value, placeOf } = readHostConfig(file, z.object({ hosting: isList ? z.array(site) : site.optional() }));
  return [value.hosting ?? []].flat().map((one, nth) => ({
    ...one,
    publish: one.public ?? one.source,
    placeOf: (...path) => placeOf('hosting', ...(isList ? [nth] : []), ...path),
  }));
}

function lookUp(
  { path, query }: HostRequest,
  find: (path: string) => string | undefined,
  { cleanUrls, trailingSlash, placeOf }: Config,
): StaticAnswer | undefined {
  const redirect = (to: string, setting?: string): StaticAnswer => ({
    status: 301,
    location: (to || '/') + query,
    rule: setting && `${setting} at ${placeOf(setting)}`,
  });
  const exact = answerWithFile(find(path));
  if (exact && !(cleanUrls && path.endsWith('.html'))) return exact;
  if (exact) return redirect(path.replace(/(\/index)?\.html$/, trailingSlash ? '/' : ''), 'cleanUrls');

  const bare = path.replace(/\/$/, '');
  const hasSlash = bare !== path;
  const index = answerWithFile(find(`${bare}/index.html`));
  const page =
    index ??
    (cleanUrls && (!hasSlash || trailingSlash !== undefined) ? answerWithFile(find(`${bare}.html`)) : undefined);
  if (!page) return undefined;
  if (trailingSlash === true && !hasSlash)
    return redirect(`${index ? bare : bare.replace(/\/index$/, '')}/`, 'trailingSlash');
  if (trailingSlash === false && hasSlash && bare !== '') return redirect(bare, 'trailingSlash');
  if (!index && bare.endsWith('/index')) return redirect(bare.slice(0, -'/index'.length), 'cleanUrls');
  return trailingSlash === undefined && !hasSlash && !cleanUrls ? redirect(`${bare}/`) : page;
}

/** Gives the rules that match a request, in order, each with what it captured. */
function matcher<T extends z.infer<typeof pattern>>(
  all: readonly T[],
  placeOf: (nth: number) => string,
): (request: HostRequest) => Generator<[Rule<T>, Captured], undefined> {
  const rules = all.map((one, nth): Rule<T> => ({ ...one, rule: placeOf(nth) }));
  // A glob is compiled when a URL may first match it. A regular expression is compiled now, so that a broken one shows.
  for (const rule of rules) if (globOf(rule) === undefined) rule.test = compileRegex(rule);
  const index = new RuleIndex(rules, (rule) => {
    const glob = globOf(rule);
    return glob === undefined ? literalsOfRegex(rule.regex ?? '') : literalsOfPattern(glob);
  });
  return function* (request) {
    for (const rule of index.candidates(request)) {
      const captured = (rule.test ??= compileGlob(globOf(rule) ?? ''))(unescape(request.path));
      if (captured) yield [rule, captured];
    }
    return undefined;
  };
}

function globOf({ source, glob = source }: z.infer<typeof pattern>): string | undefined {
  return glob;
}

/** Redirects and headers may leave out the first slash. Rewrites may not. */
function fromTop<T extends z.infer<typeof pattern>>(rule: T): T {
  return { ...rule, glob: globOf(rule)?.replace(/^(!?)\/*/, '$1/') };
}

function compileRegex({ regex, rule }: Rule<unknown>): (path: string) => Captured | undefined {
  if (regex === undefined) throw unreadable(rule, 'the rule has neither "source" nor "regex"');
  try {
    // RE2 spells named groups and the flag for any case in its own way. It must match the whole path.
    const source = regex.replace(/^\(\?i\)/, '').replaceAll('(?P<', '(?<');
    const compiled = new RegExp(`^(?:${source})$`, regex.startsWith('(?i)') ? 'i' : '');
    return (path) => {
      const found = compiled.exec(path);
      return found ? { ...Object.fromEntries(found.entries()), ...found.groups } : undefined;
    };
  } catch (error) {
    throw unreadable(rule, messageOf(error));
  }
}

/** `:name` captures a segment, and `:name*` all that are left. */
function compileGlob(glob: string): (path: string) => Captured | undefined {
  if (!glob.includes('/:')) {
    // The matcher of Firebase's own server. Others differ from it on closing slashes.
    const matcher = new Minimatch(glob);
    return (path) => (matcher.match(path) ? {} : undefined);
  }
  const names: string[] = [];
  const source = glob
    .replace(/\/$/, '')
    .replace(/\/:(\w+)([*+?]?)|\*+|[\\^$+?.()|[\]{}]/g, (token, name?: string, modifier = '') => {
      if (name === undefined) return token.startsWith('**') ? '.*' : token === '*' ? '[^/]*' : `\\${token}`;
      names.push(name);
      return `(?:/(${modifier === '*' || modifier === '+' ? '.+?' : '[^/]+?'}))${modifier === '*' || modifier === '?' ? '?' : ''}`;
    });
  const regex = new RegExp(`^${source}/?$`);
  return (path) => {
    const found = regex.exec(path);
    return found ? Object.fromEntries(names.map((name, at) => [name, found[at + 1]])) : undefined;
  };
}
