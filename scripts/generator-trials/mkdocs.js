// Needs mkdocs on PATH.
import { SITE } from '../generator-project.js';
import { LINE_SENTENCES, linesText, withoutHtml } from '../line-sentences.js';
import { ITEMS, UNDER_DOCS } from '../trial-sites.js';

const config = (changes) => ({ 'mkdocs.yml': linesText({ site_name: 'Shop', site_url: `${SITE}/`, ...changes }, ':') });
const pages = (names) => Object.fromEntries(names.map((name) => [`docs/${name}.md`, `# ${name}\n`]));

export default {
  prepare: (project) => /mkdocs, version \S+/.exec(project.run('mkdocs --version'))[0],
  build: 'mkdocs build',
  output: 'site',
  files: { ...config(), ...pages(['index', 'boots', 'care/leather']) },
  sentences: [
    ...LINE_SENTENCES,
    [/Create (\S+) beside it, with this line .+?: (.+)/, (project, _, file, code) => project.write({ [file]: code })],
  ],
  mistakes: {
    'no site_url': { cause: 'site-url', files: config({ site_url: undefined }) },
    'sample site_url': { cause: 'site-url', files: config({ site_url: 'https://example.com' }) },
    'no base path': { cause: 'base-path', flags: UNDER_DOCS },
    'URLs with .html': {
      cause: 'slash',
      files: { ...config({ use_directory_urls: 'false' }), ...withoutHtml('site') },
    },
    'build dates': { cause: 'build-dates', files: pages(ITEMS) },
    'build dates beside a hook': {
      cause: 'build-dates',
      files: { ...pages(ITEMS), ...config({ hooks: '[other.py]' }), 'other.py': '' },
    },
  },
};
