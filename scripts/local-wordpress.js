// Needs php with mysqli, MariaDB's server, and WordPress in WORDPRESS_DIR, by default where Debian puts it. Further themes
// may be in WORDPRESS_THEMES. The database has no network, and WordPress may send no request and no mail.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { runPhp, servePhp, startListener } from './local-php.js';

export const WORDPRESS = process.env.WORDPRESS_DIR ?? '/usr/share/wordpress';

/** The arguments of `mariadbd` for a database in the folder `data`. It listens only on a socket there. */
export const databaseArgs = (data) => [
  ...['--no-defaults', `--datadir=${data}`, `--socket=${data}/socket`, `--user=${userInfo().username}`],
  ...['--innodb-log-file-size=8M', '--skip-networking', '--skip-grant-tables'],
];

/** wp-config.php. `more` is further PHP, on a line of its own. */
export const configPhp = (data, site, more = '') => `<?php
define( 'DB_NAME', 'shop' ); define( 'DB_USER', 'shop' ); define( 'DB_PASSWORD', '' ); define( 'DB_CHARSET', 'utf8mb4' );
define( 'DB_HOST', 'localhost:${data}/socket' );
${more}
define( 'DISABLE_WP_CRON', true ); define( 'WP_HTTP_BLOCK_EXTERNAL', true );
$wp_filter = [ 'pre_http_request' => [ 10 => [ [ 'function' => fn() => new WP_Error(), 'accepted_args' => 0 ] ] ] ];
function wp_mail() {}
$_SERVER['HTTPS'] = 'on'; $_SERVER['HTTP_HOST'] = '${new URL(site).host}';
$table_prefix = 'wp_';
define( 'ABSPATH', '${WORDPRESS}/' );
require ABSPATH . 'wp-settings.php';\n`;

export const ROUTER = `<?php
define( 'WP_USE_THEMES', true );
$_SERVER['PHP_SELF'] = '/index.php'; unset( $_SERVER['PATH_INFO'] );
require 'wp-config.php';
wp();
require ABSPATH . 'wp-includes/template-loader.php';\n`;

/** WordPress does this itself from version 6.5. */
const SITEMAP_DATES = `<?php
add_filter( 'wp_sitemaps_posts_entry', fn( $entry, $post ) =>
  $entry + [ 'lastmod' => gmdate( DATE_W3C, strtotime( "$post->post_modified_gmt UTC" ) ) ], 10, 2 );\n`;

/** Waits for the database, installs WordPress unless it is there already, and stores the options of options.json. */
export const installPhp = (data, site) => `<?php
mysqli_report( MYSQLI_REPORT_OFF );
while ( ! $database = @mysqli_connect( 'localhost', 'shop', '', '', 0, '${data}/socket' ) ) sleep( 1 );
$database->query( 'CREATE DATABASE IF NOT EXISTS shop' );
define( 'WP_INSTALLING', true ); define( 'WP_SITEURL', '${new URL(site).origin}' );
require 'wp-config.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
if ( ! is_blog_installed() ) wp_install( 'Shop', 'shop', 'a@shop.example', true );
foreach ( json_decode( file_get_contents( 'options.json' ) ) as $name => $value ) update_option( $name, $value );
update_option( 'permalink_structure', '/%postname%/' );
delete_option( 'rewrite_rules' );\n`;

const NO_PINGS = { default_pingback_flag: 0, default_ping_status: 'closed', ping_sites: '' };

/**
 * Installs a fresh WordPress for `site`, such as https://www.shop.example/, in an empty folder, and serves it. Audit it
 * with `map: { [site]: url }`, and `stop` it afterwards. `php` runs code inside it, with its input as `$input`.
 */
export async function openWordPress(folder, site) {
  const data = join(folder, 'data');
  for (const name of ['data', 'content/themes', 'content/mu-plugins'])
    mkdirSync(join(folder, name), { recursive: true });
  const themes = [join(WORDPRESS, 'wp-content/themes'), process.env.WORDPRESS_THEMES ?? []].flat().flatMap((source) =>
    readdirSync(source)
      .filter((name) => !name.includes('.'))
      .map((name) => (symlinkSync(join(source, name), join(folder, 'content/themes', name)), name)),
  );
  const addPlugin = (name, code) => writeFileSync(join(folder, 'content/mu-plugins', `${name}.php`), code);
  writeFileSync(
    join(folder, 'wp-config.php'),
    configPhp(data, site, `define( 'WP_CONTENT_DIR', '${folder}/content' );`),
  );
  writeFileSync(join(folder, 'options.json'), JSON.stringify(NO_PINGS));
  writeFileSync(join(folder, 'router.php'), ROUTER);
  addPlugin('sitemap-dates', SITEMAP_DATES);

  const stopDatabase = await startListener('mariadbd', databaseArgs(data), folder, { path: join(data, 'socket') });
  const php = (code, input = null) => {
    writeFileSync(join(folder, 'input.json'), JSON.stringify(input));
    const start =
      "require 'wp-config.php'; kses_remove_filters(); $input = json_decode( file_get_contents( 'input.json' ), true );";
    return runPhp(folder, [], `<?php ${start}\n${code}`);
  };
  const setPermalinks = (structure) =>
    php("update_option( 'permalink_structure', $input ); delete_option( 'rewrite_rules' );", structure);
  try {
    runPhp(folder, [], installPhp(data, site));
    const server = await servePhp(folder);
    const stop = () => Promise.all([server.stop(), stopDatabase()]);
    return { url: server.url, themes, php, addPlugin, setPermalinks, stop };
  } catch (error) {
    await stopDatabase();
    throw error;
  }
}
