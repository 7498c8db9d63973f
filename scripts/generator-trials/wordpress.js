// Needs what local-wordpress.js names, with the theme Twenty Twenty-Three.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRATCH, SITE } from '../generator-project.js';
import { configPhp, databaseArgs, installPhp, ROUTER, WORDPRESS } from '../local-wordpress.js';

const DATA = join(SCRATCH, 'wordpress-data');
const SERVER = '127.0.0.1:48231';
const OLD = 'https://old.shop.example';

/** What the dashboard has stored. */
const options = (changes) => ({
  'options.json': JSON.stringify({ blog_public: '1', home: SITE, siteurl: SITE, ...changes }),
});
const config = (more) => ({ 'wp-config.php': configPhp(DATA, SITE, more) });

/** Stores what the field with this label stores, by the source of that page of the dashboard. */
function fillIn(project, page, label, value) {
  const source = readFileSync(join(WORDPRESS, `wp-admin/options-${page.toLowerCase()}.php`), 'utf8');
  const name = [...source.slice(0, source.lastIndexOf(`'${label}'`)).matchAll(/<label for="(\w+)"/g)].at(-1)[1];
  if (!source.includes(`'${label}'`)) throw new Error(`Settings > ${page} has no field "${label}".`);
  project.write(options({ ...JSON.parse(project.read('options.json')), [name]: value }));
}

export default {
  prepare() {
    mkdirSync(DATA, { recursive: true });
    return `WordPress ${/wp_version = '(.+)'/.exec(readFileSync(join(WORDPRESS, 'wp-includes/version.php'), 'utf8'))[1]}`;
  },
  build: 'mkdir nothing',
  output: 'nothing',
  flags: `${SITE} --map ${SITE}=http://${SERVER} --start 'sh serve.sh' --start-timeout 300`,
  files: {
    ...config(),
    ...options(),
    'serve.sh': `mariadbd ${databaseArgs(DATA).join(' ')} &
php install.php && php -S ${SERVER} index.php\n`,
    'install.php': installPhp(DATA, SITE),
    'index.php': ROUTER,
  },
  sentences: [
    // A cleared box stores that the site is public.
    [
      /In the dashboard, under Settings > (\w+), clear "(.+?)"\./,
      (project, _, page, label) => fillIn(project, page, label, '1'),
    ],
    [
      /In the dashboard, under Settings > (\w+), change "(.+?)" to (\S+)\.(?= |$)/,
      (project, _, page, label, value) => fillIn(project, page, label, value),
    ],
    [/If that field is locked, change WP_HOME in wp-config\.php\./, () => {}],
    [
      /Change WP_HOME to (\S+) in wp-config\.php\./,
      (project, setting, value) => project.edit(setting, /'https:.+'/, value),
    ],
  ],
  mistakes: {
    'search engines discouraged': { cause: 'hidden-site', files: options({ blog_public: '0' }) },
    'stale address': { cause: 'site-url', files: options({ home: OLD }) },
    'stale WP_HOME': { cause: 'site-url', files: config(`define( 'WP_HOME', '${OLD}' );`) },
  },
};
