import { relative } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { FolderSite } from '../../src/site/folder-site.js';
import { sandbox } from './sandbox.js';
import { ownPage, UK } from './shop.js';
import { withSlashes } from './system.js';

/** A sandbox that counts as the working directory, since a host's files are looked for up to there. */
export function project(files) {
  const box = sandbox(files);
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(box.dir);
  onTestFinished(() => cwd.mockRestore());
  return box;
}

/** Empty files in `dist`. */
export const built = (...names) => Object.fromEntries(names.map((name) => [`dist/${name}`, '']));

/** A folder whose sitemap lists these paths of `UK`, with a page for each of `pages`. */
export function listed(folder, paths, pages = paths) {
  return {
    [`${folder}/robots.txt`]: `Sitemap: ${UK}sitemap.xml\n`,
    [`${folder}/sitemap.xml`]: urlset(...paths.map((path) => url(UK + path))),
    ...Object.fromEntries(pages.map((path) => [`${folder}/${path}index.html`, ownPage(path)])),
  };
}

/** Opens `dist`. `ask` gives an answer in short: a file, `301 /to`, a status, or why it is unchecked. */
export async function hosted(files, hosting = undefined, prefix = UK, options = {}) {
  const box = project({ 'dist/.keep': '', ...files });
  const site = await FolderSite.open(box.path('dist'), { hosting, ...options });
  const get = (path) => JSON.parse(box.shorten(JSON.stringify(site.get(new URL(path, prefix).href, prefix, 0))));
  const ask = (path) => {
    const { kind, reason, status, location, path: file } = get(path);
    if (kind === 'unchecked') return reason;
    if (location) return `${status} ${location.replace(UK, '/')}`;
    return status === 200 ? withSlashes(relative('dist', file)) : status;
  };
  const askAll = (expected) => Object.fromEntries(Object.keys(expected).map((path) => [path, ask(path)]));
  return { box, site, get, ask, askAll, host: site.detection.candidates[0].host };
}
