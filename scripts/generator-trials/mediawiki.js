// Needs what local-mediawiki.js names.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRATCH, SITE } from '../generator-project.js';
import { ROUTER, WIKI } from '../local-mediawiki.js';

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
    'router.php': ROUTER,
  },
  sentences: [
    [/Set (\$\w+ = .+?;) in (\S+\.php)\./, (project, _, code, file) => project.edit({ file }, /$/, () => `${code}\n`)],
    [
      /Change \$\w+ to (\S+) in LocalSettings\.php\./,
      (project, setting, value) => project.edit(setting, /'.+'/, value),
    ],
    [
      /Run generateSitemap\.php again(?:, without --server)?\.|Add any other namespace that should be indexed\./,
      () => {},
    ],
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
