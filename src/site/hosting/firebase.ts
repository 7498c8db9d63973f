import { join, relative, sep } from 'node:path';
import { z } from 'zod';
import { readHostConfig } from './config-file.js';
import { fromTop, globOf, matcher, pattern } from './firebase-patterns.js';
import { globMatcher } from './glob.js';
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
import { existing, type FoundConfig, type Project } from './project.js';

const NAME = 'Firebase Hosting';

const site = z.object({
  site: z.string().optional(),
  /** A name that `.firebaserc` gives to one or more sites. */
  target: z.string().optional(),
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

/** By project, then by target, the names of sites. */
const firebaserc = z.object({
  targets: z
    .record(z.string(), z.object({ hosting: z.record(z.string(), z.array(z.string())).default({}) }))
    .default({}),
});

type Site = z.infer<typeof site>;
type Config = Site & { publish?: string; placeOf: (...path: (string | number)[]) => string };

/** One host for each site that publishes the folder. */
export async function open(project: Project): Promise<Host | Host[]> {
  const configs = project.findConfigs(['firebase.json'], readSites);
  if (configs.length <= 1) return openSite(project, configs[0]);
  const rc = existing(join(configs[0]?.place ?? '', '.firebaserc'));
  const targets = rc === undefined ? [] : Object.values(readHostConfig(rc, firebaserc).value.targets);
  const sites = await Promise.all(
    configs.map(async (config) => ({
      host: await openSite(project, config),
      label: config.target ?? config.site,
      names: [config.site ?? [], ...targets.map(({ hosting }) => hosting[config.target ?? ''] ?? [])].flat(),
    })),
  );
  const labels = sites.map(({ label }) => label);
  return sites.map(({ host, label }, nth) => ({
    ...host,
    name: `${NAME} (${label !== undefined && labels.indexOf(label) === nth ? label : `site ${nth + 1}`})`,
    answer(request, files) {
      // On Firebase's own domains, the URL tells which of them answers.
      const name = /\/\/([^.]+)\.(?:web\.app|firebaseapp\.com)$/.exec(request.origin)?.[1] ?? '';
      return (sites.find(({ names }) => names.includes(name))?.host ?? host).answer(request, files);
    },
  }));
}

/** Redirects, then files, then rewrites. Headers go by the path that was asked for. */
async function openSite(project: Project, config: FoundConfig<Config> | undefined): Promise<Host> {
  const settings: Config = config ?? { ...site.parse({}), placeOf: () => '' };
  const { placeOf, i18n } = settings;
  const redirectsFor = await matcher(settings.redirects.map(fromTop), (nth) => placeOf('redirects', nth));
  const rewritesFor = await matcher(settings.rewrites, (nth) => placeOf('rewrites', nth));
  const headersFor = await matcher(settings.headers.map(fromTop), (nth) => placeOf('headers', nth));
  const ignored = settings.ignore.map((glob, nth) => globMatcher(glob, placeOf('ignore', nth), { dot: true }));
  const isPublished = (file: string): boolean =>
    !ignored.some((matches) => matches(relative(project.folder, file).split(sep).join('/')));

  return {
    name: NAME,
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

export function listPublished(file: string): string[] {
  return readSites(file).flatMap((one) => one.public ?? []);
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
