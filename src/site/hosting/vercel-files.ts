import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { readDeclared } from './declared.js';
import { globMatcher } from './glob.js';
import { computedBy, type Files, type HostAnswer } from './host.js';
import { existing, listScripts, readHostFile } from './project.js';
import type { Deployment } from './vercel-deployment.js';
import { widen, wildcardMatcher } from './wildcards.js';

/** The languages for which Vercel has a runtime of its own. */
const FUNCTION_SOURCE = /(?<!\.d)\.(m?js|tsx?|py|rb|rs)$|(?<!_test)\.go$/;

/** Finds the file or function at a path, after the routes have rewritten it. */
export function createLookUp(deployment: Deployment): (path: string, files: Files) => HostAnswer | undefined {
  const { settings, renamed, builds, isNextExport = false } = deployment;
  // Pages are then published without their extension, so that not even a rewrite finds them with it.
  const dropsHtml = isNextExport || settings.cleanUrls === true;
  const oldNames = new Set(renamed?.values());
  const sources = findApiSources(deployment);
  const isSource = new Set(sources.map((name) => join(deployment.root, name)));
  const functionAt = builds?.functionAt ?? functionFinder(deployment, sources);
  const mount = builds?.mount ?? '';

  const findFile = (path: string, files: Files): string | undefined => {
    const bare = path.replace(/\/$/, '');
    const given = [bare, `${bare}/index`].flatMap((name) => renamed?.get(unescape(name)) ?? []);
    const own = [
      ...(dropsHtml && path.endsWith('.html') ? [] : [path]),
      ...(dropsHtml ? [`${bare}.html`] : []),
      `${bare}/index.html`,
    ];
    return [...given.map(encodeURI), ...own.filter((name) => !oldNames.has(unescape(name)))]
      .map((name) => files.find(name))
      .find((file) => file !== undefined && !isSource.has(file) && (builds?.isPublished(file) ?? true));
  };
  return (path, files) => {
    const isMounted = files.root.startsWith(`${mount}/`);
    const inFolder = isMounted ? path : `${path}/`.startsWith(`${mount}/`) ? path.slice(mount.length) : undefined;
    const file = inFolder === undefined ? undefined : findFile(inFolder, files);
    if (file !== undefined) return { status: 200, file };
    const source = functionAt(path.replace(/\/$/, ''));
    return source === undefined ? undefined : computedBy(source);
  };
}

/** The files under `api/` that become functions, as paths from the root. `functions` can name further runtimes. */
function findApiSources({ root, settings, builds, renamed, config }: Deployment): string[] {
  if (builds ?? renamed) return [];
  const others = Object.entries(settings.functions ?? {}).flatMap(([glob, { runtime }]) =>
    runtime === undefined ? [] : globMatcher(glob, config?.file ?? glob),
  );
  return listScripts(join(root, 'api'), { names: /\.\w+$/ })
    .map((name) => `api/${name}`)
    .filter((name) => !/\/[._]/.test(name) && (FUNCTION_SOURCE.test(name) || others.some((matches) => matches(name))));
}

function functionFinder(
  { root, renamed }: Deployment,
  sources: readonly string[],
): (path: string) => string | undefined {
  if (renamed) {
    return (path) =>
      [unescape(path), `${unescape(path)}/index`]
        .map((name) => existing(join(root, 'functions', `${name}.func`)))
        .find(Boolean);
  }
  const isInApi = wildcardMatcher(
    sources
      .flatMap((name) => [`/${name}`, `/${name}`.replace(/(\/index)?\.\w+$/, '')])
      .map((path) => path.replace(/\[+\.{3}\w+]+/, '*').replace(/\[[\w-]+]/g, ':name')),
    join(root, 'api'),
  );
  return (path) => (isInApi(path) ? join(root, 'api') : undefined);
}

/** The `proxy` of the config, or a `middleware.ts` beside it, runs for the paths of its `matcher`, or for all. */
export function findMiddleware(deployment: Deployment): (path: string) => string | undefined {
  const { root, settings, builds, renamed, isNextExport } = deployment;
  const { entrypoint, matcher } = settings.proxy ?? {};
  const usual = ['middleware.ts', 'middleware.js'].map((name) => existing(join(root, name))).find(Boolean);
  const script = entrypoint === undefined ? usual : join(root, entrypoint);
  if (script === undefined || builds || renamed || isNextExport) return () => undefined;
  const declared = existing(script) === undefined ? undefined : readDeclared(readHostFile(script))('matcher');
  const matchers = [matcher ?? declared ?? []].flat();
  const covers = wildcardMatcher(matchers.length > 0 ? matchers.map(widen) : ['/*'], script);
  return (path) => (covers(path) ? script : undefined);
}
