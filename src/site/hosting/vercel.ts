import { hasHttpScheme } from '../../model/url.js';
import {
  assumeGooglebot,
  behindMiddleware,
  computedBy,
  type HeaderLine,
  type Host,
  type HostAnswer,
  type HostRequest,
  keepQuery,
  lastOfEach,
  leftOpenBy,
  pathOf,
  proxiedBy,
  REDIRECT_STATUSES,
} from './host.js';
import { guardPattern } from './pattern.js';
import { type Project, unreadable } from './project.js';
import { literalsOfRegex, RuleIndex } from './rule-index.js';
import { conditionMatcher, isRegex } from './vercel-conditions.js';
import { CONFIGS, findDeployment } from './vercel-deployment.js';
import { createLookUp, findMiddleware } from './vercel-files.js';
import type { VercelRoute } from './vercel-routes.js';

type Phase = RuleIndex<
  VercelRoute & { match?: ReturnType<typeof guardPattern>; meet?: ReturnType<typeof conditionMatcher> }
>;

/** Vercel: redirects and headers in their order, then middleware, files and functions, and only then rewrites. */
export function open(project: Project): Host {
  const deployment = findDeployment(project);
  const { config, unread, server } = deployment;
  // The user's own config is part of a build output.
  const read = config && [config.file, ...(config.isBuilt ? project.findAll(CONFIGS) : [])];
  const named = { name: 'Vercel', config, read };
  if (unread !== undefined) return { ...named, answer: () => leftOpenBy(unread) };

  const routes = deployment.routes.flat();
  const phases = splitIntoPhases(deployment.routes);
  const settings = new Set<string | undefined>(
    routes.flatMap(({ written, rule }) => (written === undefined ? rule : [])),
  );
  const lookUp = createLookUp(deployment);
  const middlewareFor = findMiddleware(deployment);
  const looksAtVisitor = ({ has = [], missing = [], written }: VercelRoute): boolean =>
    written !== undefined && [...has, ...missing].some(({ type }) => type === 'header' || type === 'cookie');
  return {
    ...named,
    sources: routes.flatMap(({ written }) => written ?? []),
    // Vercel's limit counts redirects, rewrites and headers together.
    redirects: routes.length,
    assumptions: [...assumeGooglebot(routes.filter(looksAtVisitor).map(({ rule }) => rule)), ...deployment.assumptions],
    answer(request, files) {
      if (request.path.startsWith('/_vercel/')) return computedBy("Vercel's reserved /_vercel/");
      const ask = (path: string): HostAnswer => {
        const passed: string[] = [];
        const answer = route({ ...request, path }, phases, (to) => lookUp(to, files), passed);
        if (server !== undefined && 'status' in answer && answer.status === 404) return computedBy(server);
        const middleware = passed[0] ?? ('location' in answer ? undefined : middlewareFor(path));
        return middleware === undefined ? answer : behindMiddleware(middleware, answer, !!lookUp(path, files));
      };
      const answer = ask(request.path);
      if (!('location' in answer) || !settings.has(answer.rule)) return answer;
      // Vercel respells a URL before it looks for a file. Where there is none, the fault is the 404 and not the spelling.
      const next = ask(pathOf(answer.location ?? ''));
      return 'status' in next && next.status === 404 ? next : answer;
    },
  };
}

/**
 * Sorts the routes into the phase before the files are looked at, and the three for a path that has no file. The phases
 * `hit` and `error` are dropped, since they change no status.
 */
function splitIntoPhases(lists: readonly VercelRoute[][]): Phase[] {
  const phases = new Map(['', 'filesystem', 'rewrite', 'resource'].map((name) => [name, [] as VercelRoute[]]));
  for (const routes of lists) {
    let phase = '';
    for (const one of routes) {
      if (one.handle !== undefined) phase = one.handle;
      else if (!isRegex(one.src ?? '('))
        throw unreadable(one.rule, 'its "src" is not a regular expression that can be read');
      else if (one.methods?.some((method) => /^get$/i.test(method)) ?? true) phases.get(phase)?.push(one);
    }
  }
  return [...phases.values()].map((own) => new RuleIndex(own, ({ src = '' }) => literalsOfRegex(src)));
}

/** Takes a request through the phases. Each route that would run a middleware is added to `middlewares`. */
function route(
  request: HostRequest,
  phases: readonly Phase[],
  lookUp: (path: string) => HostAnswer | undefined,
  middlewares: string[],
): HostAnswer {
  const headers: HeaderLine[] = [];
  let { path } = request;
  let [status, rule]: [number?, string?] = [];
  const conclude = (found: HostAnswer | undefined): HostAnswer | undefined =>
    !found || 'unchecked' in found ? found : { ...found, status: status ?? 200, rule, headers: lastOfEach(headers) };

  for (const [nth, phase] of phases.entries()) {
    const asked = path;
    for (const one of phase.candidates({ ...request, path })) {
      one.match ??= guardPattern(new RegExp(`^(?:${one.src ?? ''})$`, one.caseSensitive ? '' : 'i'), one.rule);
      const found = one.match(asked);
      const captured = found && (one.meet ??= conditionMatcher(one, one.rule))(request);
      if (!captured) continue;
      if (one.middlewarePath !== undefined) {
        middlewares.push(`the middleware at ${one.rule}`);
        continue;
      }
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
