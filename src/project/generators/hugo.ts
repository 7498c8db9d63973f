import { allOf, configOf } from '../config-advice.js';
import { findLine } from '../config-text.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, type LineConfig, setKey } from '../line-config.js';
import { routeOf, withExtensions } from '../page-routes.js';
import { addFrontMatter, findSource, isRightUrl, urlValue } from '../site-advice.js';

const withTypes = (stem: string): string[] => withExtensions(stem, ['toml', 'yaml', 'yml', 'json']);
const OWN_CONFIGS = ['hugo', 'config/_default/hugo', 'config/_default/config'].flatMap(withTypes);

export const hugo: Generator = {
  name: 'Hugo',
  configs: ['hugo', 'config', 'config/_default/hugo', 'config/_default/config'].flatMap(withTypes),
  ownConfigs: OWN_CONFIGS,
  // Many tools have a config.toml. Zola's spells it base_url, and others have baseUrl.
  configMark: /^(?:baseURL|baseurl|BaseURL|languageCode)\s*[=:]|^\s*"languageCode"\s*:/m,
  build: { command: 'hugo', folders: (project) => [valueOf(project, 'publishDir') ?? 'public'] },
  marks: { page: /<meta name="?generator"? content="Hugo /i },
  sourcesOf(path, project) {
    const page = [valueOf(project, 'contentDir') ?? 'content', routeOf(path)].filter(Boolean).join('/');
    return [page, `${page}/index`, `${page}/_index`].flatMap((stem) => [`${stem}.md`, `${stem}.html`]);
  },
  advice: {
    'site-url': setBaseUrl,
    'base-path': setBaseUrl,
    slash({ project, spelling }) {
      if (spelling?.listed !== '/a.html') return undefined;
      if (project && findKey(configWith(project, 'uglyURLs'), 'uglyURLs')?.source !== 'true') return undefined;
      return allOf(
        setKey(configWith(project, 'uglyURLs'), 'uglyURLs', 'false'),
        spelling.served === '/a' && 'The URLs then end in a slash, which the host must not remove.',
      );
    },
    'hidden-pages'(symptom) {
      const { project, paths } = symptom;
      const file = findSource(hugo, symptom);
      const source = (file && project?.read(file)) ?? '';
      const drafts = configWith(project, 'buildDrafts');
      if (/^draft\s*[=:]\s*true/m.test(source) && findKey(drafts, 'buildDrafts')?.source === 'true')
        return setKey(drafts, 'buildDrafts', 'false');
      const taxonomy = paths.map((path) => /^(tags|categories)\/$/.exec(path)?.[1]).find(Boolean);
      if (project && taxonomy && !file) {
        const index = `${valueOf(project, 'contentDir') ?? 'content'}/${taxonomy}/_index.md`;
        return { remedy: `Create ${index} with the YAML front matter cascade: { sitemap: { disable: true } }.` };
      }
      const code = source.startsWith('+++') ? 'sitemap = { disable = true }' : 'sitemap: { disable: true }';
      return allOf(addFrontMatter(code, file), 'It needs Hugo 0.125 or later.');
    },
    'build-dates'({ project }) {
      const line = findLine(project?.config?.text, /^[^#\n]*:fileModTime/im);
      if (!project?.config || !line) return undefined;
      const remedy = `Remove :fileModTime from the dates under frontmatter in ${project.config.path}: a fresh checkout gives every file the same time.`;
      return { remedy, at: [line] };
    },
  },
};

/** The config that decides a setting: that of the production environment overrides the main one. */
function configWith(project: ProjectFiles | undefined, key: string): LineConfig {
  const production = ['config/production/hugo', 'config/production/config']
    .flatMap(withTypes)
    .map((path) => ({ path, text: project?.read(path), anyCase: true }));
  return production.find((config) => findKey(config, key)) ?? { ...configOf(project, 'hugo.toml'), anyCase: true };
}

function valueOf(project: ProjectFiles | undefined, key: string): string | undefined {
  return findKey(configWith(project, key), key)?.string;
}

function setBaseUrl(symptom: Symptom): Advice {
  const { project, siteUrl } = symptom;
  const config = configWith(project, 'baseURL');
  const change = setKey(config, 'baseURL', urlValue(siteUrl));
  if (!isRightUrl(valueOf(project, 'baseURL'), symptom)) return change;
  const remedy = `Build again with hugo, without --baseURL or HUGO_BASEURL. Those override the baseURL in ${config.path}, as hugo server does.`;
  return { ...change, remedy };
}
