import type { WorkerAssets, WranglerConfig } from './cloudflare-config.js';
import { escapeFully, hasNotFoundPage, type Product } from './cloudflare-product.js';
import { computedBy, type Files, NOT_FOUND, type StaticAnswer } from './host.js';
import { guardPattern } from './pattern.js';
import { wildcardSource } from './wildcards.js';

type Handling = WorkerAssets['html_handling'];

export function openWorker(assets: WorkerAssets, { main, source }: WranglerConfig): Product {
  const first = assets.run_worker_first === true ? ['/*'] : assets.run_worker_first || [];
  const setting = `run_worker_first in ${source}`;
  const patterns = first.map((pattern) => ({
    isExclusion: pattern.startsWith('!'),
    match: guardPattern(new RegExp(`^${wildcardSource(pattern.replace(/^!/, ''))}$`), setting),
  }));
  const find = (path: string, query: string, files: Files): StaticAnswer | undefined =>
    lookUpAsset(path.replace(/\/+/g, '/'), query, files, assets.html_handling);
  return {
    name: 'Cloudflare Workers',
    functionFor(path) {
      const matching = patterns.filter(({ match }) => match(path));
      const runsFirst = main !== undefined && matching.length > 0 && !matching.some(({ isExclusion }) => isExclusion);
      return runsFirst ? { script: `${main} by ${setting}`, isMiddleware: true } : undefined;
    },
    hasFile: (path, files) => find(path, '', files) !== undefined,
    lookUp({ path, query }, files, isRewritten) {
      let found = find(path, query, files);
      // A Worker's script gets the paths that have no asset, unless `run_worker_first` lists the paths that it gets.
      if (!found && main !== undefined && first.length === 0 && !isRewritten) return computedBy(main);
      const homePage = assets.not_found_handling === 'single-page-application' && files.find(`${files.root}index.html`);
      if (homePage) found ??= { status: 200, file: homePage, rule: `not_found_handling in ${source}` };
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

/** How a Worker's static assets answer a path. Undefined when they have nothing for it. */
function lookUpAsset(path: string, query: string, files: Files, handling: Handling): StaticAnswer | undefined {
  /** A redirect to the clean address of the file `stem + ending`, unless that address serves another file. */
  const leadTo = (stem: string, ending: '.html' | '/index.html'): StaticAnswer | undefined => {
    const file = files.find(stem + ending);
    const hasSlash = handling === 'auto-trailing-slash' ? ending !== '.html' : handling === 'force-trailing-slash';
    const to = hasSlash || `${stem}/` === files.root ? `${stem}/` : stem;
    if (file === undefined || to === path || findOwn(to, files, handling) !== file) return undefined;
    return { status: 307, location: escapeFully(to) + query, rule: `html_handling "${handling}"` };
  };
  const own = findOwn(path, files, handling);
  const served = own === undefined ? undefined : { status: 200, file: own };
  if (handling === 'none') return served;

  const stem = path.replace(/\/index(\.html)?$|\.html$|\/$/, '');
  const ending = path.slice(stem.length);
  if (served && (ending === '' || ending === '/')) return served;
  const prefersIndex = ending === '/index.html' || (ending === '/index' && handling !== 'drop-trailing-slash');
  const [first, second] = prefersIndex ? (['/index.html', '.html'] as const) : (['.html', '/index.html'] as const);
  // Where `a.html` and `a/index.html` both exist, the one that does not get the clean address is served by its full
  // name.
  const keepsName = handling !== 'auto-trailing-slash' && ending.endsWith('.html') && files.find(path) !== undefined;
  return (
    leadTo(stem, first) ??
    (keepsName ? served : leadTo(stem, second)) ??
    served ??
    (ending === '/' ? undefined : (leadTo(path, '.html') ?? leadTo(path, '/index.html')))
  );
}

/** The file that the path gets if it is not redirected. */
function findOwn(path: string, files: Files, handling: Handling): string | undefined {
  const exact = files.find(path);
  if (exact !== undefined || handling === 'none') return exact;
  if (!path.endsWith('/')) {
    if (handling === 'force-trailing-slash') return undefined;
    return (
      files.find(`${path}.html`) ?? (handling === 'drop-trailing-slash' ? files.find(`${path}/index.html`) : undefined)
    );
  }
  if (handling === 'drop-trailing-slash' && path !== files.root) return undefined;
  return (
    files.find(`${path}index.html`) ??
    (handling === 'force-trailing-slash' ? files.find(`${path.slice(0, -1)}.html`) : undefined)
  );
}
