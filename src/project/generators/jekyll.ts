import { allOf, basePathOf, configOf, originOrPlaceholder, originValue, quote } from '../config-advice.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { findKey, setKey } from '../line-config.js';
import { filesNamedAfter, inFolder, routeOf, withExtensions } from '../page-routes.js';
import { addFrontMatter, findSource, hasRightOrigin, isRightUrl } from '../site-advice.js';

const CONFIG = '_config.yml';
const TYPES = ['md', 'markdown', 'html'];
/** The built-in permalink styles that end in .html, without that ending. */
const STYLES: Record<string, string> = {
  date: '/:categories/:year/:month/:day/:title',
  ordinal: '/:categories/:year/:y_day/:title',
  weekdate: '/:categories/:year/W:week/:short_day/:title',
  none: '/:categories/:title',
};

export const jekyll: Generator = {
  name: 'Jekyll',
  configs: [CONFIG, '_config.yaml', '_config.toml'],
  // Hexo and Jupyter Book have a _config.yml too. These keys are theirs.
  configMark: /^(?![^]*\n(?:source_dir|public_dir|new_post_name|execute|launch_buttons|sphinx):)/,
  build: {
    command: 'bundle exec jekyll build',
    commandFor: buildCommand,
    folders: (project) => [valueOf(project, 'destination') ?? '_site'],
  },
  marks: { page: /<meta name="?generator"? content="Jekyll v/ },
  sourcesOf(path, project) {
    const source = valueOf(project, 'source') ?? '';
    const post = /(\d{4})\/(\d\d)\/(\d\d)\/([^/]+)$/.exec(routeOf(path))?.slice(1).join('-');
    const folders = [source, inFolder(source, '_pages')];
    // A collection's folder has an underscore before its name.
    return [
      ...filesNamedAfter(path, folders, TYPES),
      ...withExtensions(inFolder(source, post ? `_posts/${post}` : `_${routeOf(path)}`), TYPES),
    ];
  },
  advice: {
    'site-url': setUrl,
    'base-path': setUrl,
    slash({ project, spelling }) {
      if (!project || spelling?.listed !== '/a.html') return undefined;
      const style = valueOf(project, 'permalink') ?? 'date';
      const pattern = STYLES[style] ?? /^(.+)(?::output_ext|\.html)$/.exec(style)?.[1];
      if (!pattern) return undefined;
      return setKey(configOf(project, CONFIG), 'permalink', quote(pattern + (spelling.served === '/a/' ? '/' : '')));
    },
    'hidden-pages': (symptom) => addPageSetting(symptom, 'sitemap: false'),
    // jekyll-sitemap dates the documents of a collection by the build, unless they have a date.
    'build-dates': (symptom) => addPageSetting(symptom, 'last_modified_at: <the day of its last change>'),
  },
};

function valueOf(project: ProjectFiles | undefined, key: string): string | undefined {
  return findKey(configOf(project, CONFIG), key)?.string;
}

function buildCommand(project: ProjectFiles | undefined): string {
  return project?.read('Gemfile') === undefined ? 'jekyll build' : 'bundle exec jekyll build';
}

function setUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl, listedUrl } = symptom;
  const config = configOf(project, CONFIG);
  const url = valueOf(project, 'url') ?? '';
  const base = (valueOf(project, 'baseurl') ?? '').replace(/^\/?(?=.)/, '/').replace(/\/$/, '');
  const change = setKey(config, 'url', originValue(siteUrl));
  if (isRightUrl(url + base, symptom)) {
    const remedy = `Build again with ${buildCommand(project)}, without --baseurl or --config. Those override ${config.path}, as jekyll serve does.`;
    return { ...change, remedy };
  }
  // Without the config, the listed URLs show which values it has.
  const hasUrl = project ? url === originOrPlaceholder(siteUrl) : hasRightOrigin(symptom);
  const present = !project && listedUrl ? basePathOf(listedUrl) : base;
  return allOf(
    !hasUrl && change,
    siteUrl && present !== basePathOf(siteUrl) && setKey(config, 'baseurl', quote(basePathOf(siteUrl))),
  );
}

/** Undefined where the project has a sitemap.xml of its own, which may ignore the settings of jekyll-sitemap. */
function addPageSetting(symptom: Symptom, code: string): Advice | undefined {
  if (symptom.project?.read('sitemap.xml') !== undefined) return undefined;
  return addFrontMatter(code, findSource(jekyll, symptom));
}
