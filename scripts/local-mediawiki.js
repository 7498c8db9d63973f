// Needs php with SQLite, and MediaWiki in MEDIAWIKI_DIR, by default where Debian puts it.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runPhp, servePhp } from './local-php.js';

export const WIKI = process.env.MEDIAWIKI_DIR ?? '/usr/share/mediawiki';

export const ROUTER = `<?php
if ( preg_match( '~^/(maps/|robots)~', $_SERVER['REQUEST_URI'] ) ) return false;
if ( ! preg_match( '~^/(wiki/|index\\.php|$)~', $_SERVER['REQUEST_URI'] ) ) exit( ! http_response_code( 404 ) );
$_SERVER['HTTPS'] = 'on';
define( 'MW_CONFIG_FILE', __DIR__ . '/LocalSettings.php' );
chdir( '${WIKI}' );
require 'index.php';\n`;

/** Installs a fresh MediaWiki for `site` in an empty folder, and serves it. `stop` it afterwards. */
export async function openMediaWiki(folder, site) {
  const { origin } = new URL(site);
  const settings = join(folder, 'LocalSettings.php');
  const run = (script, args, input) => runPhp(folder, [`${WIKI}/maintenance/${script}.php`, ...args], input);
  const maintain = (script, args = [], input = '') => run(script, ['--conf', settings, ...args], input);
  const configure = (code) => appendFileSync(settings, `${code}\n`);
  mkdirSync(join(folder, 'maps'), { recursive: true });
  const database = ['--dbtype', 'sqlite', '--dbpath', folder, '--dbname', 'wiki', '--confpath', folder];
  run('install', [
    ...database,
    '--server',
    origin,
    '--scriptpath',
    '',
    '--pass',
    'only-for-this-trial',
    'Shop',
    'Admin',
  ]);
  configure("$wgArticlePath = '/wiki/$1'; $wgPingback = false; $wgJobRunRate = 0; $wgEnableEmail = false;");
  writeFileSync(join(folder, 'router.php'), ROUTER);
  writeFileSync(join(folder, 'robots.txt'), `Sitemap: ${origin}/maps/sitemap-index-wiki.xml\n`);

  /** Saves a wikitext for each title. */
  const edit = (texts) => {
    const files = Object.entries(texts).map(([title, text]) => {
      const file = join(folder, `${title}.txt`);
      writeFileSync(file, text);
      return file;
    });
    maintain('importTextFiles', ['--overwrite', ...files]);
  };
  /** What a wiki's cron does each night. */
  const writeSitemaps = () => {
    maintain('runJobs');
    maintain('generateSitemap', ['--fspath', 'maps', '--urlpath', '/maps/', '--compress', 'no']);
  };
  return {
    ...(await servePhp(folder)),
    edit,
    configure,
    maintain,
    writeSitemaps,
    database: join(folder, 'wiki.sqlite'),
  };
}
