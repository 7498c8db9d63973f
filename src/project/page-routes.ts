import { posix } from 'node:path';

/** `posts/a` for `posts/a/` and `posts/a.html`. It is empty for the home page. */
export function routeOf(path: string): string {
  return path.replace(/(?:^|\/)(?:index\.html)?$|\.html$/, '');
}

/** The files from which a generator makes a page by their names: `a.md` and `a/index.md` for the page `a/`. */
export function filesNamedAfter(path: string, folders: string[], extensions: string[]): string[] {
  const route = routeOf(path);
  const stems = route ? [route, `${route}/index`] : ['index'];
  return folders.flatMap((folder) => stems.flatMap((stem) => withExtensions(inFolder(folder, stem), extensions)));
}

export function withExtensions(stem: string, extensions: string[]): string[] {
  return extensions.map((extension) => `${stem}.${extension}`);
}

/** Joins the parts of a path from the project's root, as a config may write them. */
export function inFolder(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/\/$/, '');
}
