import { join } from 'node:path';
import { escapeFully, hasNotFoundPage, type Product } from './cloudflare-product.js';
import { answerWithFile, type Files, NOT_FOUND, type StaticAnswer } from './host.js';
import { listScripts, type Project, readHostFile } from './project.js';
import { wildcardMatcher } from './wildcards.js';

const CLEAN_URLS = "Cloudflare Pages' clean URLs";
const SINGLE_PAGE = 'Cloudflare Pages serves index.html for unknown URLs when there is no 404.html';

interface PagesFunction {
  script: string;
  isMiddleware: boolean;
  covers: (path: string) => boolean;
}

/** `roots` are the directories that may have the project's `functions`. */
export async function openPages(project: Project, roots: readonly string[]): Promise<Product> {
  const worker = project.inFolder('_worker.js');
  const functions = worker
    ? [{ script: worker, isMiddleware: true, covers: () => true }]
    : roots.flatMap(findFunctions);
  const routesFile = functions.length > 0 ? project.inFolder('_routes.json') : undefined;
  const routes = routesFile ? (await import('./cloudflare-config.js')).readRoutesFile(routesFile) : undefined;
  const included = wildcardMatcher(routes?.include ?? ['/*'], routesFile ?? '');
  const excluded = wildcardMatcher(routes?.exclude ?? [], routesFile ?? '');
  return {
    name: 'Cloudflare Pages',
    functionFor(path) {
      const running = functions.filter(({ covers }) => covers(path));
      if (running.length === 0 || !included(path) || excluded(path)) return undefined;
      return running.find(({ isMiddleware }) => !isMiddleware) ?? running[0];
    },
    hasFile: (path, files) => lookUpPage(path, '', files) !== undefined,
    lookUp: ({ path, query }, files) => lookUpPage(path, query, files) ?? fallBack(path, files),
  };
}

/** A file under `functions/` answers the path that it is named after, and a `_middleware` sees all paths below its own. */
function findFunctions(root: string): PagesFunction[] {
  return listScripts(join(root, 'functions')).flatMap((name) => {
    const script = join(root, 'functions', name);
    // Helpers, and handlers of forms, leave a GET to the files.
    if (!/\bonRequest(Get)?\b|export\s*\*/.test(readHostFile(script))) return [];
    const route = `/${name}`.replace(/(\/index)?\.\w+$/, '');
    const pattern = route.replace(/(?<=\/)_middleware$|\[\[\w+]]/, '*').replace(/\[\w+]/g, ':name');
    return { script, isMiddleware: route.endsWith('/_middleware'), covers: wildcardMatcher([pattern || '/'], script) };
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
  const homePage = answerWithFile(files.find(`${files.root}index.html`));
  return homePage ? { ...homePage, rule: SINGLE_PAGE } : NOT_FOUND;
}
