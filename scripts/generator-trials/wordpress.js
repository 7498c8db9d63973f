// Needs php with mysqli, MariaDB's server, and WordPress with the theme Twenty Twenty-Three in WORDPRESS_DIR, by
// default where Debian puts it. The database has no network, and WordPress may make no request.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCRATCH, SITE } from '../generator-project.js';

const WORDPRESS = process.env.WORDPRESS_DIR ?? '/usr/share/wordpress';
const DATA = join(SCRATCH, 'wordpress-data');
const MARIADB = `--no-defaults --datadir=${DATA} --user=$(id -un) --innodb-log-file-size=8M`;
const SERVER = '127.0.0.1:48231';
const OLD = 'https://old.shop.example';

/** What the dashboard has stored. */
const options = (changes) => ({
  'options.json': JSON.stringify({ blog_public: '1', home: SITE, siteurl: SITE, ...changes }),
});
const config = (more = '') => ({
  'wp-config.php': `<?php
define( 'DB_NAME', 'shop' ); define( 'DB_USER', 'shop' ); define( 'DB_PASSWORD', '' );
define( 'DB_HOST', 'localhost:${DATA}/socket' );
define( 'DISABLE_WP_CRON', true ); define( 'WP_HTTP_BLOCK_EXTERNAL', true );
$wp_filter = [ 'pre_http_request' => [ 10 => [ [ 'function' => fn() => new WP_Error(), 'accepted_args' => 0 ] ] ] ];
${more}
$_SERVER['HTTPS'] = 'on'; $_SERVER['HTTP_HOST'] = 'www.shop.example';
$table_prefix = 'wp_';
define( 'ABSPATH', '${WORDPRESS}/' );
require ABSPATH . 'wp-settings.php';\n`,
});

/** Stores what the field with this label stores, by the source of that page of the dashboard. */
function fillIn(project, page, label, value) {
  const source = readFileSync(join(WORDPRESS, `wp-admin/options-${page.toLowerCase()}.php`), 'utf8');
  const name = [...source.split(`'${label}'`)[0].matchAll(/<label for="(\w+)"/g)].at(-1)[1];
  if (!source.includes(`'${label}'`)) throw new Error(`Settings > ${page} has no field "${label}".`);
  project.write(options({ ...JSON.parse(project.read('options.json')), [name]: value }));
}

export default {
  prepare(project) {
    if (!existsSync(DATA)) project.run(`mariadb-install-db ${MARIADB}`);
    return `WordPress ${/wp_version = '(.+)'/.exec(readFileSync(join(WORDPRESS, 'wp-includes/version.php'), 'utf8'))[1]}`;
  },
  build: 'mkdir nothing',
  output: 'nothing',
  flags: `${SITE} --map ${SITE}=http://${SERVER} --start 'sh serve.sh' --start-timeout 300`,
  files: {
    ...config(),
    ...options(),
    'serve.sh': `mariadbd ${MARIADB} --skip-networking --skip-grant-tables --socket=${DATA}/socket &
php install.php && php -S ${SERVER} index.php\n`,
    'install.php': `<?php
mysqli_report( MYSQLI_REPORT_OFF );
while ( ! $database = @mysqli_connect( 'localhost', 'shop', '', '', 0, '${DATA}/socket' ) ) sleep( 1 );
$database->query( 'CREATE DATABASE IF NOT EXISTS shop' );
define( 'WP_INSTALLING', true );
function wp_new_blog_notification() {}
require 'wp-config.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
if ( ! is_blog_installed() ) wp_install( 'Shop', 'shop', 'a@shop.example', true );
foreach ( json_decode( file_get_contents( 'options.json' ) ) as $name => $value ) update_option( $name, $value );
update_option( 'permalink_structure', '/%postname%/' );
delete_option( 'rewrite_rules' );\n`,
    'index.php': `<?php
define( 'WP_USE_THEMES', true );
$_SERVER['PHP_SELF'] = '/index.php'; unset( $_SERVER['PATH_INFO'] );
require 'wp-config.php';
wp();
require ABSPATH . 'wp-includes/template-loader.php';\n`,
  },
  sentences: [
    // A cleared box stores that the site is public.
    [/In the dashboard, under Settings > (\w+), clear "(.+?)"\./, (project, _, page, label) => fillIn(project, page, label, '1')],
    [
      /In the dashboard, under Settings > (\w+), change "(.+?)" to (\S+)\.(?= |$)/,
      (project, _, page, label, value) => fillIn(project, page, label, value),
    ],
    [
      /If that field is locked, change WP_HOME in wp-config\.php\./,
      (project) => project.write({ 'wp-config.php': project.read('wp-config.php').replace(OLD, JSON.parse(project.read('options.json')).home) }),
    ],
  ],
  mistakes: {
    'search engines discouraged': { cause: 'hidden-site', files: options({ blog_public: '0' }) },
    'stale address': { cause: 'site-url', files: options({ home: OLD }) },
    'stale WP_HOME': { cause: 'site-url', files: config(`define( 'WP_HOME', '${OLD}' );`) },
  },
};
