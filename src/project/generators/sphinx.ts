import { posix } from 'node:path';
import { allOf, configOf } from '../config-advice.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, setKey } from '../line-config.js';
import { filesNamedAfter, inFolder } from '../page-routes.js';
import { isRightUrl, urlValue } from '../site-advice.js';

const CONFIG = 'conf.py';

/** Its sitemap comes from the extension sphinx-sitemap. */
export const sphinx: Generator = {
  name: 'Sphinx',
  configs: ['', 'source', 'docs', 'docs/source', 'doc', 'doc/source'].map((folder) => inFolder(folder, CONFIG)),
  configMark: /^(?:html_theme|html_baseurl|master_doc|root_doc)\s*=|["']sphinx[._]\w/m,
  build: {
    command: 'make html',
    commandFor: (project) => `sphinx-build -M html ${folderOf(project)} ${buildFolders(project)[0] ?? ''}`,
    folders: (project) => buildFolders(project).flatMap((folder) => [`${folder}/html`, `${folder}/dirhtml`]),
  },
  marks: { page: /<script [^>]*src="[^"]*_static\/documentation_options\.js/ },
  skipsSitemap: (project) =>
    mayHaveExtension(project) && !findKey(configOf(project, CONFIG), '(?:html_baseurl|site_url)'),
  sourcesOf: (path, project) => filesNamedAfter(path, [folderOf(project)], ['rst', 'md']),
  advice: {
    'site-url': setBaseUrl,
    'base-path': setBaseUrl,
    'added-path'(symptom) {
      const config = configOf(symptom.project, CONFIG);
      const scheme = findKey(config, 'sitemap_url_scheme');
      const isOfScheme = scheme ? scheme.string !== '{link}' : !symptom.project;
      return allOf(setBaseUrl(symptom), isOfScheme && setKey(config, 'sitemap_url_scheme', '"{link}"'));
    },
    slash: ({ spelling }) =>
      spelling?.listed === '/a.html'
        ? allOf(
            { remedy: 'Build with the dirhtml builder in place of html, as in make dirhtml, and publish its folder.' },
            spelling.served === '/a' && 'The URLs then end in a slash, which the host must not remove.',
          )
        : undefined,
    'hidden-pages'({ project, paths }) {
      if (!mayHaveExtension(project)) return undefined;
      const config = configOf(project, CONFIG);
      // The patterns are matched before the language and the version are put in front.
      const prefixes = [findKey(config, 'language')?.string ?? 'en', findKey(config, 'version')?.string ?? ''];
      const linkOf = (path: string): string =>
        prefixes.reduce((rest, name) => (rest.startsWith(`${name}/`) ? rest.slice(name.length + 1) : rest), path);
      const isPlain = findKey(config, 'sitemap_url_scheme')?.string === '{link}';
      const links = paths.map((path) => JSON.stringify(isPlain ? path : linkOf(path))).join(', ');
      const present = findKey(config, 'sitemap_excludes');
      if (!present) return setKey(config, 'sitemap_excludes', `[${links}]`);
      return { remedy: `Add ${links} to sitemap_excludes in ${config.path}.`, at: [present.line] };
    },
  },
};

function mayHaveExtension(project: ProjectFiles | undefined): boolean {
  return !project || /^[^#\n]*["']sphinx_sitemap["']/m.test(project.config?.text ?? '');
}

function folderOf({ config }: ProjectFiles): string {
  return posix.dirname(config?.path ?? CONFIG);
}

/** sphinx-quickstart puts `build` beside a folder named `source`, and else `_build` among the sources. */
function buildFolders(project: ProjectFiles): string[] {
  const top = folderOf(project).replace(/(?:^|\/)source$/, '');
  const named = /^BUILDDIR\s*[?:]?=\s*([\w./-]+)\s*$/m.exec(project.read(inFolder(top, 'Makefile')) ?? '')?.[1];
  const usual = top === folderOf(project) ? ['_build', 'build'] : ['build', '_build'];
  return (named ? [named] : usual).map((name) => inFolder(top, name));
}

function setBaseUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl } = symptom;
  if (!mayHaveExtension(project)) return undefined;
  const config = configOf(project, CONFIG);
  const setUrl = (key: string): Advice | undefined => {
    const url = findKey(config, key)?.string;
    if (!url || !isRightUrl(url, symptom)) return setKey(config, key, urlValue(siteUrl));
    // The extension puts no slash between this and the path.
    return url.endsWith('/') ? undefined : setKey(config, key, urlValue(`${url}/`));
  };
  return allOf(
    // Where the older site_url is set, the extension prefers it.
    findKey(config, 'site_url') && setUrl('site_url'),
    setUrl('html_baseurl'),
    // By default it puts the language and the version before each path.
    project && !findKey(config, 'sitemap_url_scheme') && setKey(config, 'sitemap_url_scheme', '"{link}"'),
  );
}
