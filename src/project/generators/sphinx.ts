import { posix } from 'node:path';
import { allOf, configOf } from '../config-advice.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, setKey } from '../line-config.js';
import { filesNamedAfter } from '../page-routes.js';
import { isRightUrl, urlValue } from '../site-advice.js';

const CONFIG = 'conf.py';

export const sphinx: Generator = {
  name: 'Sphinx',
  configs: ['', 'source/', 'docs/', 'docs/source/', 'doc/', 'doc/source/'].map((folder) => folder + CONFIG),
  configMark: /^(?:html_theme|html_baseurl|master_doc|root_doc)\s*=|["']sphinx[._]\w/m,
  build: {
    command: 'make html',
    commandFor(project) {
      const source = folderOf(project);
      const folder = posix.basename(source) === 'source' ? posix.dirname(source) : source;
      if (project.read(posix.join(folder, 'Makefile')) === undefined)
        return `sphinx-build -M html ${source} ${posix.join(folder, '_build')}`;
      return folder === '.' ? 'make html' : `make -C ${folder} html`;
    },
    folders(project) {
      const folder = folderOf(project).replace(/(?:^|\/)source$/, '');
      const named = /^BUILDDIR\s*[?:]?=\s*([\w./-]+)\s*$/m.exec(
        project.read(posix.join(folder, 'Makefile')) ?? '',
      )?.[1];
      return (named ? [named] : ['_build', 'build']).flatMap((build) =>
        ['html', 'dirhtml'].map((builder) => posix.join(folder, build, builder)),
      );
    },
  },
  marks: { page: /<script [^>]*src="[^"]*_static\/documentation_options\.js/ },
  sourcesOf: (path, project) => filesNamedAfter(path, [folderOf(project)], ['rst', 'md']),
  advice: {
    'site-url': setBaseUrl,
    'base-path': setBaseUrl,
    slash: ({ spelling }) =>
      spelling?.listed === '/a.html'
        ? allOf(
            { remedy: 'Build with the dirhtml builder in place of html, as in make dirhtml, and publish its folder.' },
            spelling.served === '/a' && 'The URLs then end in a slash, which the host must not remove.',
          )
        : undefined,
    'hidden-pages'({ project, paths }) {
      const config = configOf(project, CONFIG);
      const links = paths.map((path) => JSON.stringify(path)).join(', ');
      const present = findKey(config, 'sitemap_excludes');
      if (!present) return setKey(config, 'sitemap_excludes', `[${links}]`);
      return { remedy: `Add ${links} to sitemap_excludes in ${config.path}.`, at: [present.line] };
    },
  },
};

function folderOf({ config }: ProjectFiles): string {
  return posix.dirname(config?.path ?? CONFIG);
}

function setBaseUrl(symptom: Symptom): Advice | undefined {
  const config = configOf(symptom.project, CONFIG);
  const setUrl = (key: string): Advice | undefined => {
    const url = findKey(config, key)?.string;
    if (!url || !isRightUrl(url, symptom)) return setKey(config, key, urlValue(symptom.siteUrl));
    // sphinx-sitemap puts no slash between this and the path.
    return url.endsWith('/') ? undefined : setKey(config, key, urlValue(`${url}/`));
  };
  return allOf(
    // It prefers its older setting.
    findKey(config, 'site_url') && setUrl('site_url'),
    setUrl('html_baseurl'),
    // By default it puts the language and the version before each path.
    symptom.project && !findKey(config, 'sitemap_url_scheme') && setKey(config, 'sitemap_url_scheme', '"{link}"'),
  );
}
