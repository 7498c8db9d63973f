import { basename, dirname, join, resolve } from 'node:path';
import { hasHttpScheme } from '../../model/url.js';
import {
  assumeGooglebot,
  computedBy,
  type Files,
  type HeaderLine,
  type Host,
  type HostAnswer,
  type HostRequest,
  keepQuery,
  lastOfEach,
  pathOf,
  proxiedBy,
  REDIRECT_STATUSES,
} from './host.js';
import { existing, listScripts, type Project, readDeclared, readHostFile, unreadable } from './project.js';
import { literalsOfRegex, RuleIndex } from './rule-index.js';
import { isRegex, meetConditions } from './vercel-conditions.js';
import { readBuildOutput, readVercelJson, type VercelRoute, type VercelConfig } from './vercel-routes.js';
import { widen, wildcardMatcher } from './wildcards.js';

const NEXT_EXPORT =
  'The folder was taken for a Next.js export that Vercel builds with its Next.js preset, which serves about.html as /about. Set "framework": null in vercel.json if it is deployed as plain files.';

type Phase = RuleIndex<VercelRoute & { regex?: RegExp }>;
/** Finds the file or function at a path, after the routes have rewritten it. */
type LookUp = (path: string, files: Files) => HostAnswer | undefined;

/** Vercel: redirects and headers in their order, then files and functions, and only then rewrites. */
export function open(project: Project): Host {
  const output =
    basename(resolve(project.folder)) === 'static' ? existing(join(project.folder, '../config.json')) : undefined;
  const config =
    output && basename(resolve(output, '..')) === 'output'
      ? { ...readBuildOutput(output), file: output, namesFolder: true, isBuilt: true }
      : project.findConfig(['vercel.json', 'vercel.ts'], (file) => [readVercelJson(file)]);
  const routes = config?.routes() ?? [];
  const phases = splitIntoPhases(routes);
  const settings = new Set<string | undefined>(
    routes.flatMap(({ written, rule }) => (written === undefined ? rule : [])),
  );
  const mayBeNext = config?.framework === undefined || config.framework === 'nextjs';
  const isNextExport = mayBeNext && project.inFolder('_next') !== undefined;
  const root = config && dirname(config.file);
  const lookUp = createLookUp(config, isNextExport, root);
  const middlewareFor = findMiddleware(isNextExport ? undefined : root);
  const looksAtVisitor = ({ has = [], missing = [] }: VercelRoute): boolean =>
    [...has, ...missing].some(({ type }) => type === 'header' || type === 'cookie');
  return {
    name: 'Vercel',
    config,
    read: config && [config.file],
    sources: routes.flatMap(({ written }) => written ?? []),
    assumptions: [
      ...assumeGooglebot(routes.filter(looksAtVisitor).map(({ rule }) => rule)),
      ...(isNextExport ? [NEXT_EXPORT] : []),
      ...(config?.bulkRedirectsPath
        ? [`The bulk redirects in ${config.bulkRedirectsPath} were not read, and were taken to match no URL.`]
        : []),
    ],
    answer(request, files) {
      if (request.path.startsWith('/_vercel/')) return computedBy("Vercel's reserved /_vercel/");
      const ask = (path: string): HostAnswer => route({ ...request, path }, phases, (to) => lookUp(to, files));
      let answer = ask(request.path);
      if ('location' in answer && settings.has(answer.rule)) {
        // Vercel respells a URL before it looks for a file. Where there is none, the fault is the 404 and not the spelling.
        const next = ask(pathOf(answer.location ?? ''));
        if ('status' in next && next.status === 404) answer = next;
      }
      const middleware = 'location' in answer ? undefined : middlewareFor(request.path);
      return middleware === undefined ? answer : computedBy(middleware);
    },
  };
}

/** The routes before the files are looked at, and those for a path that has none. `hit` and `error` change no status. */
function splitIntoPhases(routes: readonly VercelRoute[]): Phase[] {
  const phases = new Map(['', 'filesystem', 'rewrite', 'resource'].map((name) => [name, [] as VercelRoute[]]));
  let phase = '';
  for (const one of routes) {
    if (one.handle !== undefined) phase = one.handle;
    else if (!one.caseSensitive && !isRegex(one.src ?? '('))
      throw unreadable(one.rule, 'its "src" is not a regular expression that can be read');
    else if (one.methods?.some((method) => /^get$/i.test(method)) ?? true) phases.get(phase)?.push(one);
  }
  return [...phases.values()].map((own) => new RuleIndex(own, ({ src = '' }) => literalsOfRegex(src)));
}

function route(
  request: HostRequest,
  phases: readonly Phase[],
  lookUp: (path: string) => HostAnswer | undefined,
): HostAnswer {
  const headers: HeaderLine[] = [];
  let { path } = request;
  let [status, rule]: [number?, string?] = [];
  const conclude = (found: HostAnswer | undefined): HostAnswer | undefined =>
    !found || 'unchecked' in found ? found : { ...found, status: status ?? 200, rule, headers: lastOfEach(headers) };

  for (const [nth, phase] of phases.entries()) {
    const asked = path;
    for (const one of phase.candidates({ ...request, path })) {
      one.regex ??= new RegExp(`^(?:${one.src ?? ''})$`, one.caseSensitive ? '' : 'i');
      const found = one.regex.exec(asked);
      const captured = found && meetConditions(one, request);
      if (!captured) continue;
      if (one.middlewarePath !== undefined) return computedBy(one.rule);
      const fill = (text: string): string =>
        text.replace(/\$(\d+|[a-z]\w*)/gi, (all, name: string) =>
          /^\d/.test(name) ? (found[Number(name)] ?? '') : (found.groups?.[name] ?? captured[name] ?? all),
        );
      for (const [name, value] of Object.entries(one.headers ?? {})) {
        headers.push({ name: name.toLowerCase(), value: fill(value), rule: one.rule });
      }
      if (one.status !== undefined) [status, rule] = [one.status, one.rule];
      const location = headers.findLast(({ name }) => name === 'location')?.value;
      if (location !== undefined && status !== undefined && REDIRECT_STATUSES.includes(status)) {
        return { status, location: keepQuery(location, request.query), rule };
      }
      if ('destination' in one || hasHttpScheme(one.dest ?? '')) return proxiedBy(one.rule);
      if (one.dest !== undefined) [path, rule] = [pathOf(fill(one.dest)), one.rule];
      if (one.continue) continue;
      // A rewrite whose destination does not exist gives way to the next.
      if (!one.check || lookUp(path)) break;
      path = asked;
    }
    if (status !== undefined && status >= 400) return { status, rule };
    const answer = nth === 0 || path !== asked ? conclude(lookUp(path)) : undefined;
    if (answer) return answer;
  }
  return { status: 404, rule };
}

function createLookUp(config: VercelConfig | undefined, isNextExport: boolean, root: string | undefined): LookUp {
  const { cleanUrls = false, renamed } = config ?? {};
  const scripts = root === undefined ? [] : listScripts(join(root, 'api')).filter((name) => !/(^|\/)[._]/.test(name));
  const isInApi = wildcardMatcher(
    scripts
      .flatMap((name) => [`/api/${name}`, `/api/${name}`.replace(/(\/index)?\.\w+$/, '')])
      .map((path) => path.replace(/\[+\.{3}\w+]+/, '*').replace(/\[\w+]/g, ':name')),
  );
  return (path, files) => {
    const bare = path.replace(/\/$/, '');
    const names = [
      renamed?.get(bare),
      // With clean URLs a page is published without its extension, so that not even a rewrite finds it with one.
      cleanUrls && path.endsWith('.html') ? undefined : path,
      cleanUrls || isNextExport ? `${bare}.html` : undefined,
      `${bare}/index.html`,
    ];
    for (const name of names) {
      const file = name && files.find(name);
      if (file) return { status: 200, file };
    }
    if (root === undefined) return undefined;
    const built = renamed && existing(join(root, 'functions', `${bare || 'index'}.func`));
    return built || isInApi(path) ? computedBy(built ?? join(root, 'api')) : undefined;
  };
}

/** A `middleware.ts` beside the config runs for the paths of its `matcher`, or for all. */
function findMiddleware(root: string | undefined): (path: string) => string | undefined {
  const script =
    root === undefined ? undefined : (existing(join(root, 'middleware.ts')) ?? existing(join(root, 'middleware.js')));
  if (script === undefined) return () => undefined;
  const matchers = readDeclared(readHostFile(script), 'matcher');
  const covers = wildcardMatcher(matchers.length > 0 ? matchers.map(widen) : ['/*']);
  return (path) => (covers(path) ? script : undefined);
}
