import { allOf, configOf } from '../config-advice.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, setKey } from '../line-config.js';
import { filesNamedAfter, inFolder, routeOf } from '../page-routes.js';
import { isRightUrl, urlValue } from '../site-advice.js';

const CONFIG = 'mkdocs.yml';
const HOOK = 'sitemap_dates.py';

export const mkDocs: Generator = {
  name: 'MkDocs',
  configs: [CONFIG, 'mkdocs.yaml'],
  build: { command: 'mkdocs build', folders: (project) => [valueOf(project, 'site_dir') ?? 'site'] },
  marks: { page: /<meta name="?generator"? content="mkdocs-|<!--\s*MkDocs version : |\bvar mkdocs_page_name = / },
  sourcesOf(path, project) {
    const folder = valueOf(project, 'docs_dir') ?? 'docs';
    return [...filesNamedAfter(path, [folder], ['md']), inFolder(folder, routeOf(path), 'README.md')];
  },
  advice: {
    'site-url': setSiteUrl,
    'base-path': setSiteUrl,
    slash: ({ project, spelling }) =>
      spelling?.listed === '/a.html'
        ? allOf(
            setKey(configOf(project, CONFIG), 'use_directory_urls', 'true'),
            spelling.served === '/a' && 'The URLs then end in a slash, which the host must not remove.',
          )
        : undefined,
    // MkDocs gives every page the day of the build, and only a hook or a template can change that.
    'build-dates'({ project }) {
      const config = configOf(project, CONFIG);
      const hooks = findKey(config, 'hooks');
      return allOf(
        hooks
          ? { remedy: `Add ${HOOK} to hooks in ${config.path}.`, at: [hooks.line] }
          : setKey(config, 'hooks', `[${HOOK}]`),
        `Create ${HOOK} beside it, with this line that leaves the dates out: def on_page_markdown(markdown, page, **_): page.update_date = None`,
      );
    },
  },
};

function valueOf(project: ProjectFiles | undefined, key: string): string | undefined {
  return findKey(configOf(project, CONFIG), key)?.string;
}

function setSiteUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl } = symptom;
  if (isRightUrl(valueOf(project, 'site_url'), symptom)) return undefined;
  return setKey(configOf(project, CONFIG), 'site_url', urlValue(siteUrl));
}
