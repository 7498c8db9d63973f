import { dirname, join } from 'node:path';
import type { WranglerConfig } from './cloudflare-config.js';
import { CloudflareRules } from './cloudflare-rules.js';
import { escapeFully, lookUpAsset } from './cloudflare-workers.js';
import {
  computedBy,
  type Files,
  type Host,
  type HostAnswer,
  type HostRequest,
  keepQuery,
  NOT_FOUND,
  pathOf,
  answerWithFile,
  type StaticAnswer,
} from './host.js';
import { type FoundConfig, listScripts, type Project, readHostFile } from './project.js';
import { wildcardMatcher, wildcardSource } from './wildcards.js';

const WRANGLER_FILES = ['wrangler.json', 'wrangler.jsonc', 'wrangler.toml'];
const CLEAN_URLS = "Cloudflare Pages' clean URLs";
const SINGLE_PAGE = 'Cloudflare Pages serves index.html for unknown URLs when there is no 404.html';

/** The two ways in which Cloudflare serves a folder. */
interface Product {
  name: string;
  /** The code that runs before any rule or file, if some does. */
  functionFor(path: string): string | undefined;
  lookUp(request: HostRequest, files: Files, isRewritten: boolean): HostAnswer;
}

/** Cloudflare Pages, or a Worker's static assets: functions first, then redirects whether or not there is a file. */
export async function open(project: Project): Promise<Host> {
  const needsReader = project.findAll(WRANGLER_FILES).length > 0;
  const reader = needsReader ? await import('./cloudflare-config.js') : undefined;
  const config = reader && project.findConfig(WRANGLER_FILES, reader.readWranglerConfig);
  const [redirectsFile, headersFile] = [project.inFolder('_redirects'), project.inFolder('_headers')];
  const rules = new CloudflareRules(redirectsFile, headersFile, config?.assets);
  const product = workers(config) ?? (await pages(project, config));
  return {
    name: product.name,
    config,
    read: [redirectsFile, headersFile, config?.file].filter((file) => file !== undefined),
    sources: rules.sources,
    ignored: rules.ignored,
    answer(request: HostRequest, files) {
      if (request.path.startsWith('/cdn-cgi/')) return computedBy("Cloudflare's reserved /cdn-cgi/");
      const computed = product.functionFor(request.path);
      if (computed !== undefined) return computedBy(computed);
      const redirect = rules.redirectFor(request);
      if (redirect && redirect.status !== 200) {
        return { status: redirect.status, location: keepQuery(redirect.to, request.query), rule: redirect.rule };
      }
      const answer = product.lookUp(redirect ? { ...request, path: pathOf(redirect.to) } : request, files, !!redirect);
      if ('unchecked' in answer) return answer;
      const rule = [redirect?.rule, answer.rule].filter(Boolean).join(', then ') || undefined;
      return { ...answer, rule, headers: answer.file === undefined ? undefined : rules.headersFor(request) };
    },
  };
}

function workers(config: FoundConfig<WranglerConfig> | undefined): Product | undefined {
  if (!config?.assets) return undefined;
  const { assets, main, file } = config;
  const first = assets.run_worker_first === true ? ['/*'] : assets.run_worker_first || [];
  const toRegex = (pattern: string): RegExp => new RegExp(`^${wildcardSource(pattern.replace(/^!/, ''))}$`);
  const covered = first.filter((pattern) => !pattern.startsWith('!')).map(toRegex);
  const excluded = first.filter((pattern) => pattern.startsWith('!')).map(toRegex);
  const runsFirst = (path: string): boolean =>
    covered.some((regex) => regex.test(path)) && !excluded.some((regex) => regex.test(path));
  return {
    name: 'Cloudflare Workers',
    functionFor: (path) => (main !== undefined && runsFirst(path) ? `run_worker_first in ${file}` : undefined),
    lookUp({ path, query }, files, isRewritten) {
      let found = lookUpAsset(path.replace(/\/+/g, '/'), query, files, assets.html_handling);
      // With a list of its own routes, the script leaves all other paths to the assets.
      if (!found && main !== undefined && first.length === 0 && !isRewritten)
        return computedBy(join(dirname(file), main));
      const shell = assets.not_found_handling === 'single-page-application' && files.find(`${files.root}index.html`);
      if (shell) found ??= { status: 200, file: shell, rule: `not_found_handling in ${file}` };
      const hasErrorPage = !found && assets.not_found_handling === '404-page' && hasNotFoundPage(path, files);
      if ((found?.status === 200 || hasErrorPage) && escapeFully(path) !== path) {
        return {
          status: 307,
          location: escapeFully(path) + query,
          rule: 'Cloudflare Workers escape punctuation in paths',
        };
      }
      return found ?? NOT_FOUND;
    },
  };
}

async function pages(project: Project, config: FoundConfig<WranglerConfig> | undefined): Promise<Product> {
  const worker = project.inFolder('_worker.js');
  const roots = config ? [dirname(config.file)] : project.places.slice(1);
  const functions = worker ? [{ script: worker, covers: () => true }] : roots.flatMap(findPagesFunctions);
  const routesFile = functions.length > 0 ? project.inFolder('_routes.json') : undefined;
  const routes = routesFile ? (await import('./cloudflare-config.js')).readRoutesFile(routesFile) : undefined;
  const [included, excluded] = [wildcardMatcher(routes?.include ?? ['/*']), wildcardMatcher(routes?.exclude ?? [])];
  return {
    name: 'Cloudflare Pages',
    functionFor(path) {
      const script = functions.find(({ covers }) => covers(path))?.script;
      return script !== undefined && included(path) && !excluded(path) ? script : undefined;
    },
    lookUp: ({ path, query }, files) => lookUpPage(path, query, files) ?? fallBack(path, files),
  };
}

/** A file under `functions/` answers the path that it is named after, and a `_middleware` all paths below its own. */
function findPagesFunctions(root: string): { script: string; covers: (path: string) => boolean }[] {
  return listScripts(join(root, 'functions')).flatMap((name) => {
    const script = join(root, 'functions', name);
    // Helpers, and handlers of forms, leave a GET to the files.
    if (!/\bonRequest(Get)?\b|export\s*\*/.test(readHostFile(script))) return [];
    const pattern = `/${name}`
      .replace(/(\/index)?\.\w+$/, '')
      .replace(/_middleware$|\[\[\w+]]/, '*')
      .replace(/\[\w+]/g, ':name');
    return { script, covers: wildcardMatcher([pattern || '/']) };
  });
}

function lookUpPage(path: string, query: string, files: Files): StaticAnswer | undefined {
  const redirect = (to: string): StaticAnswer => ({ status: 308, location: escapeFully(to) + query, rule: CLEAN_URLS });
  if (/^\/_(redirects|headers|routes\.json|worker\.js)$/.test(path)) return undefined;
  if (path.endsWith('/')) {
    const index = answerWithFile(files.find(`${path}index.html`));
    if (index) return index;
    if (path.endsWith('/index/')) return redirect(path.slice(0, -'index/'.length));
    return files.find(`${path.slice(0, -1)}.html`) ? redirect(path.slice(0, -1)) : undefined;
  }
  const exact = answerWithFile(files.find(path));
  if (exact) {
    const clean = path.replace(/(?<=\/)index\.html$|\.html$/, '');
    return clean === path || files.find(clean) ? exact : redirect(clean);
  }
  if (path.endsWith('/index')) return redirect(path.slice(0, -'index'.length));
  return (
    answerWithFile(files.find(`${path}.html`)) ?? (files.find(`${path}/index.html`) ? redirect(`${path}/`) : undefined)
  );
}

/** A `404.html` in the URL's folder or above it makes a 404. Without one, the site is taken for a single-page app. */
function fallBack(path: string, files: Files): StaticAnswer {
  if (hasNotFoundPage(path, files)) return NOT_FOUND;
  const shell = answerWithFile(files.find(`${files.root}index.html`));
  return shell ? { ...shell, rule: SINGLE_PAGE } : NOT_FOUND;
}

function hasNotFoundPage(path: string, files: Files): boolean {
  return [...path.matchAll(/\//g)].some(({ index }) => files.find(`${path.slice(0, index)}/404.html`));
}
