import { unescape } from 'node:querystring';
import type { WorkerAssets } from './cloudflare-config.js';
import type { Files, StaticAnswer } from './host.js';

type Handling = WorkerAssets['html_handling'];

/** How a Worker's static assets answer a path. Undefined when they have nothing for it. */
export function lookUpAsset(path: string, query: string, files: Files, handling: Handling): StaticAnswer | undefined {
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

/** Cloudflare's own spelling of a path, in which even `,` and `@` are escaped. */
export function escapeFully(path: string): string {
  return path.replace(/\/+/g, '/').replace(/[^/]+/g, (segment) => encodeURIComponent(unescape(segment)));
}
