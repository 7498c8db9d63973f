import { posix } from 'node:path';
import { allOf, configOf } from '../config-advice.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, setKey } from '../line-config.js';
import { isRightUrl, stemOf, urlValue } from '../site-advice.js';

const CONFIG = 'conf.py';

export const sphinx: Generator = {
  name: 'Sphinx',
  configs: ['', 'source/', 'docs/', 'docs/source/', 'doc/', 'doc/source/'].map((folder) => folder + CONFIG),
  configMark: /^(?:html_theme|html_baseurl|master_doc|root_doc)\s*=|["']sphinx[._]\w/m,
  build: {
    command: 'make html',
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
  sourcesOf(path, project) {
    const page = stemOf(path);
    const stems = page ? [page, `${page}/index`] : ['index'];
    return stems.flatMap((stem) => ['rst', 'md'].map((type) => posix.join(folderOf(project), `${stem}.${type}`)));
  },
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

function setBaseUrl({ project, siteUrl }: Symptom): Advice | undefined {
  const config = configOf(project, CONFIG);
  // sphinx-sitemap prefers its older setting, and adds no slash to either.
  const keys = findKey(config, 'site_url') ? ['site_url', 'html_baseurl'] : ['html_baseurl'];
  const wrong = keys.filter((key) => {
    const url = findKey(config, key)?.string;
    return !isRightUrl(url, siteUrl) || !url?.endsWith('/');
  });
  // Its default scheme puts the language and the version before each page. With several, the user has set one.
  const hasDefaultScheme = project && !findKey(config, 'sitemap_url_scheme');
  return allOf(
    ...wrong.map((key) => {
      const url = findKey(config, key)?.string;
      return setKey(config, key, urlValue(url && isRightUrl(url, siteUrl) ? `${url}/` : siteUrl));
    }),
    hasDefaultScheme && setKey(config, 'sitemap_url_scheme', '"{link}"'),
  );
}
