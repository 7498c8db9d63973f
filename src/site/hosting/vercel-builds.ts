import { existsSync } from 'node:fs';
import { dirname, extname, join, posix, relative, sep } from 'node:path';
import { globMatcher } from './glob.js';
import type { Project } from './project.js';
import type { VercelBuild } from './vercel-routes.js';

/** What the older `builds` of a config make of a folder. They turn off presets, `api/` and middleware. */
export interface Builds {
  /** The folder that they publish, from the project's root. It may be another than the one being audited. */
  publish: string;
  /** The URL path under which Vercel puts the folder's files, without a closing slash. Routes usually rewrite to it. */
  mount: string;
  /** The root of the Next.js app that the folder is an export of. */
  nextRoot?: string;
  isPublished: (file: string) => boolean;
  /** The source of the function at a path. */
  functionAt: (path: string) => string | undefined;
}

export function readBuilds(builds: readonly VercelBuild[], root: string, rule: string, project: Project): Builds {
  const fromRoot = (path: string): string => relative(root, path).split(sep).join('/');
  const all = builds.map(({ src = '**', use, config }) => {
    const glob = src.replace(/^\.?\//, '');
    const builder = /^@(?:vercel|now)\/([\w-]+)/.exec(use)?.[1] ?? use;
    // Where the glob starts.
    const directory = dirname(glob.replace(/[*?{[(!+@][^]*/, 'x'));
    return { builder, glob, directory, distDir: config?.distDir, matches: globMatcher(glob, rule, { dot: true }) };
  });
  const functions = all.filter(({ builder }) => !['static', 'static-build', 'next'].includes(builder));
  const functionAt = (path: string): string | undefined =>
    functions
      .flatMap(({ glob, matches }) =>
        [path, path + extname(glob), `${path}/index${extname(glob)}`]
          .map((name) => posix.join('.', name))
          .filter((name) => matches(name)),
      )
      .map((name) => join(root, name))
      .find((file) => existsSync(file));

  const own = fromRoot(project.folder);
  const mountAt = (directory: string): string => posix.join('/', directory, '/').slice(0, -1);
  const outputs = all.flatMap(({ builder, directory, distDir }) => {
    const isNext = builder === 'next';
    if (!isNext && builder !== 'static-build') return [];
    const usual = isNext ? 'out' : existsSync(join(root, directory, 'dist')) ? 'dist' : 'public';
    return {
      publish: join(directory, distDir ?? usual),
      mount: mountAt(directory),
      nextRoot: isNext ? join(root, directory) : undefined,
    };
  });
  const output = outputs.find(({ publish }) => project.isBuiltFolder(join(root, publish)));
  if (output) return { ...output, isPublished: () => true, functionAt };

  const copied = all.filter(({ builder }) => builder === 'static');
  const isPublished = (file: string): boolean => copied.some(({ matches }) => matches(fromRoot(file)));
  const isCopied = copied.some(
    ({ directory, glob }) =>
      `${directory}/`.startsWith(own && `${own}/`) || (glob.includes('**') && project.isWithin(join(root, directory))),
  );
  const other = outputs[0]?.publish ?? (copied[0] ?? all[0])?.directory ?? '.';
  return { publish: isCopied ? own : other, mount: mountAt(own), isPublished, functionAt };
}
