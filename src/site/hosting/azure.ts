import { extname } from 'node:path';
import { unescape } from 'node:querystring';
import { resolveAddress } from '../../model/url.js';
import { type Action, type AzureConfig, readAzureConfig, type Route, routeMatcher } from './azure-config.js';
import { AZURE_ACTIONS, findWorkflow } from './github-workflows.js';
import {
  answerWithFile,
  computedBy,
  type Files,
  type HeaderLine,
  type Host,
  type HostAnswer,
  type HostRequest,
  lastOfEach,
  NOT_FOUND,
  pathOf,
  REDIRECT_STATUSES,
  type StaticAnswer,
} from './host.js';
import type { Project } from './project.js';

const CONFIG = 'staticwebapp.config.json';
/** Functions, logins and database connections. */
const RESERVED = /^\/(api|\.auth|data-api)\//i;
const CLEAN_URLS = "Azure Static Web Apps' clean URLs";

type PlacedRoute = Route & { rule: string; matches: (path: string) => boolean };

/** Azure Static Web Apps: the first route that matches, file or not; files; the fallback; then the overrides of errors. */
export async function open(project: Project): Promise<Host> {
  const workflow = await findWorkflow(project, AZURE_ACTIONS);
  const found = project.findConfig([CONFIG], () => [{}]);
  const config = readAzureConfig(found?.file);
  const { placeOf, navigationFallback, networking } = config;
  const routes = config.routes
    .map((route, nth): PlacedRoute => ({ ...route, rule: placeOf('routes', nth), matches: routeMatcher(route.route) }))
    .filter(({ methods }) => methods.length === 0 || methods.some((method) => method.toUpperCase() === 'GET'));
  const exclusions = navigationFallback?.exclude.map(routeMatcher) ?? [];
  const globalHeaders = listHeaders(config.globalHeaders, (name) => placeOf('globalHeaders', name));

  function route(request: HostRequest, files: Files, matched: PlacedRoute | undefined): HostAnswer {
    const { allowedRoles = [], statusCode = 200, redirect, rewrite, rule = '' } = matched ?? {};
    if (allowedRoles.length > 0 && !allowedRoles.some((role) => role.toLowerCase() === 'anonymous'))
      return { status: 401, rule };
    if (redirect !== undefined) return redirectTo(redirect, statusCode, rule);
    if (statusCode >= 400) return { status: statusCode, rule };
    const answer = rewrite === undefined ? lookUp(request, files, config) : rewriteTo(rewrite, files, rule);
    if ('unchecked' in answer || answer.status !== 404) return answer;
    const isExcluded = exclusions.some((matches) => matches(unescape(request.path)));
    if (navigationFallback?.rewrite === undefined || isExcluded) return answer;
    return rewriteTo(navigationFallback.rewrite, files, placeOf('navigationFallback'));
  }

  return {
    name: 'Azure Static Web Apps',
    config: workflow ?? (found && { file: found.file, namesFolder: project.inFolder(CONFIG) !== undefined }),
    read: found && [found.file],
    sources: config.routes.map((one) => one.route),
    assumptions: networking?.allowedIpRanges.length
      ? [`${placeOf('networking')} admits only some addresses, which were taken to be those of a gateway in front.`]
      : [],
    answer(request, files) {
      const path = unescape(request.path);
      const matched = routes.find((one) => one.matches(path) && !leadsToItself(one, request));
      const routed = route(request, files, matched);
      if ('unchecked' in routed) return routed;
      const answer = override(routed, files, config);
      if ('unchecked' in answer || answer.file === undefined) return answer;
      const extension = extname(answer.file);
      const type = config.mimeTypes[extension];
      const lines = [
        ...listHeaders(type === undefined ? {} : { 'content-type': type }, () => placeOf('mimeTypes', extension)),
        ...globalHeaders,
        // The page of an override is not the route's answer.
        ...(matched && answer === routed ? listHeaders(matched.headers, () => matched.rule) : []),
      ];
      // An empty value takes a header away.
      return { ...answer, headers: lastOfEach(lines).filter(({ value }) => value !== '') };
    },
  };
}

function listHeaders(headers: Record<string, string>, placeOf: (name: string) => string): HeaderLine[] {
  return Object.entries(headers).map(([name, value]) => ({ name: name.toLowerCase(), value, rule: placeOf(name) }));
}

/** Azure passes over such a route, so that `/admin` can redirect to `/admin/`. */
function leadsToItself({ redirect }: Action, { origin, path, query }: HostRequest): boolean {
  return redirect !== undefined && resolveAddress(redirect, `${origin}/`)?.href === origin + path + query;
}

function redirectTo(destination: string, status: number | undefined, rule: string): StaticAnswer {
  const location = /^([a-z]+:)?\//i.test(destination) ? destination : `/${destination}`;
  return { status: status !== undefined && REDIRECT_STATUSES.includes(status) ? status : 302, location, rule };
}

function rewriteTo(destination: string, files: Files, rule: string): HostAnswer {
  const path = pathOf(destination);
  if (RESERVED.test(path)) return computedBy(rule);
  return { ...(answerWithFile(findFile(path, files)) ?? NOT_FOUND), rule };
}

function findFile(path: string, files: Files): string | undefined {
  if (path === files.root + CONFIG) return undefined;
  const bare = path.replace(/\/$/, '');
  const [page, index] = [`${bare}.html`, `${bare}/index.html`];
  return (bare === path ? [path, page, index] : [index, page]).map((one) => files.find(one)).find(Boolean);
}

/** A URL's own file, or the redirect to the spelling that `trailingSlash` gives its page. */
function lookUp({ path, query }: HostRequest, files: Files, { trailingSlash, placeOf }: AzureConfig): HostAnswer {
  const reserved = RESERVED.exec(path);
  if (reserved) return computedBy(`Azure's reserved ${reserved[0]}`);
  const file = findFile(path, files);
  if (file === undefined) return NOT_FOUND;
  if (!file.endsWith('.html')) return { status: 200, file };
  const isIndex = /[/\\]index\.html$/.test(file);
  const stem = path.replace(/\/index(\.html)?$|\.html$|\/$/, '');
  const withSlash = trailingSlash === 'always' || (trailingSlash === 'auto' && isIndex);
  const usual = isIndex ? path : path.replace(/\/$/, '');
  const wanted = trailingSlash === undefined ? usual : withSlash ? `${stem}/` : stem || '/';
  if (wanted === path) return { status: 200, file };
  const rule = trailingSlash === undefined ? CLEAN_URLS : `trailingSlash at ${placeOf('trailingSlash')}`;
  return { status: 301, location: wanted + query, rule };
}

function override(answer: StaticAnswer, files: Files, { responseOverrides, placeOf }: AzureConfig): HostAnswer {
  const action = [400, 401, 403, 404].includes(answer.status) ? responseOverrides[answer.status] : undefined;
  if (!action) return answer;
  const { redirect, rewrite, statusCode = answer.status } = action;
  const rule = [answer.rule, placeOf('responseOverrides', String(answer.status))].filter(Boolean).join(', then ');
  if (redirect !== undefined) return redirectTo(redirect, statusCode, rule);
  // A page for the error changes nothing for a search engine.
  if (statusCode === answer.status) return answer;
  return statusCode === 200 && rewrite !== undefined ? rewriteTo(rewrite, files, rule) : { status: statusCode, rule };
}
