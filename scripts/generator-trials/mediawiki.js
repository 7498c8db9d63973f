// Needs php with SQLite, and MediaWiki in MEDIAWIKI_DIR, by default where Debian puts it.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRATCH, SITE } from '../generator-project.js';

const WIKI = process.env.MEDIAWIKI_DIR ?? '/usr/share/mediawiki';
const DATA = join(SCRATCH, 'mediawiki-data');
const SERVER = '127.0.0.1:48232';
const maintain = (script) => `php ${WIKI}/maintenance/${script}.php`;

const config = (more = '') => ({
  'LocalSettings.php': `<?php
require '${DATA}/LocalSettings.php';
$wgArticlePath = '/wiki/$1';
$wgPingback = false;
$wgJobRunRate = 0;
${more}\n`,
});

export default {
  prepare(project) {
    if (!existsSync(join(DATA, 'LocalSettings.php'))) {
      mkdirSync(DATA, { recursive: true });
      project.run(`${maintain('install')} --dbtype sqlite --dbpath ${DATA} --confpath ${DATA} --dbname wiki \
        --server ${SITE} --scriptpath '' --pass only-for-this-trial --skins Vector Shop Admin`);
      for (const title of ['Boots', 'Leather', 'Category:Care', 'User:Admin'])
        project.run(`echo About ${title} | ${maintain('edit')} --conf ${DATA}/LocalSettings.php ${title}`);
    }
    return `MediaWiki ${/'MW_VERSION', '(.+)'/.exec(readFileSync(join(WIKI, 'includes/Defines.php'), 'utf8'))[1]}`;
  },
  build: `${maintain('generateSitemap')} --conf LocalSettings.php --fspath maps --urlpath /maps/ --compress no`,
  output: 'maps',
  flags: `${SITE} --map ${SITE}=http://${SERVER} --start 'php -S ${SERVER} router.php'`,
  files: {
    ...config(),
    'robots.txt': `Sitemap: ${SITE}/maps/sitemap-index-wiki.xml\n`,
    'router.php': `<?php
if ( preg_match( '~^/(maps/|robots)~', $_SERVER['REQUEST_URI'] ) ) return false;
if ( ! preg_match( '~^/(wiki/|index\\.php|$)~', $_SERVER['REQUEST_URI'] ) ) exit( ! http_response_code( 404 ) );
$_SERVER['HTTPS'] = 'on';
define( 'MW_CONFIG_FILE', __DIR__ . '/LocalSettings.php' );
chdir( '${WIKI}' );
require 'index.php';\n`,
  },
  sentences: [
    [/Set (\$\w+ = .+?;) in (\S+\.php)\./, (project, _, code, file) => project.edit({ file }, /$/, () => `${code}\n`)],
    [
      /Give \$(\w+) the same value, if it is set\./,
      (project, _, name) =>
        project.write({
          'LocalSettings.php': project.read('LocalSettings.php').replace(new RegExp(`(?<=${name} = ).*;`), `'${SITE}';`),
        }),
    ],
    [/Run generateSitemap\.php again(?:, without --server)?\.|Add any other namespace that should be indexed\./, () => {}],
  ],
  mistakes: {
    'stale server': { cause: 'site-url', files: config("$wgServer = 'https://old.shop.example';") },
    'stale canonical server': { cause: 'site-url', files: config("$wgCanonicalServer = 'https://old.shop.example';") },
    'noindex by default': { cause: 'hidden-site', files: config("$wgDefaultRobotPolicy = 'noindex,nofollow';") },
    'noindex namespace': {
      cause: 'hidden-pages',
      files: config("$wgNamespaceRobotPolicies = [ NS_USER => 'noindex,follow' ];"),
    },
  },
};
