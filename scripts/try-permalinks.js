// Changes the permalinks of a real WordPress behind a real Apache, and mends the move with nothing but the rules that
// the failing audit writes. Every old URL must then lead to its own post.
//
//   npm run build && node scripts/try-permalinks.js
//
// It needs Debian's apache2-bin, and what local-wordpress.js names. It exits 1 unless each move ends in a clean pass.
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { audit } from '../dist/index.js';
import { findFreePort } from './free-port.js';
import { startListener } from './local-php.js';
import { openWordPress } from './local-wordpress.js';

const SITE = 'https://www.shop.example/';
const MOVES = [
  ['/%year%/%monthnum%/%day%/%postname%/', '/%postname%/'],
  ['/%year%/%monthnum%/%postname%.html', '/journal/%postname%/'],
  ['/%category%/%postname%/', '/%year%/%postname%/'],
  ['/archives/%post_id%', '/blog/%postname%/'],
  ['/%postname%/', '/p/%post_id%/'],
];
const MAKES = ['Halden', 'Marlow', 'Orsay', 'Tern', 'Größe', '腕時計'];
const KINDS = ['diver', 'pilot', 'field', 'dress', 'chrono', 'strap', 'case', 'dial', 'hands', '50% off & more'];

const ADD_POSTS = `$category = wp_insert_term( 'Watches', 'category' )['term_id'];
foreach ( $input as $n => $title ) wp_insert_post( [
  'post_title' => $title, 'post_content' => "<p>All about the $title, which is watch number $n of the shop.</p>",
  'post_status' => 'publish', 'post_author' => 1, 'post_category' => [ $n % 2 ? $category : 1 ],
  'post_date' => gmdate( 'Y-m-d H:i:s', 1700000000 + $n * 600000 ),
] );`;
const LIST_POSTS = "echo json_encode( array_map( 'get_permalink', get_posts( 'numberposts=-1&fields=ids' ) ) );";

/** Apache with a .htaccess whose last rule, like WordPress's own, hands every request to WordPress. */
async function serveBehindApache(folder, wordpress) {
  const port = await findFreePort();
  mkdirSync(join(folder, 'public'));
  const config = [
    ...['mpm_event', 'authz_core', 'rewrite', 'proxy', 'proxy_http'].map(
      (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
    ),
    ...[`Listen 127.0.0.1:${port}`, 'ServerName localhost', 'User nobody', 'Group nogroup'],
    ...[`PidFile ${folder}/pid`, `ErrorLog ${folder}/error.log`, `DocumentRoot ${folder}/public`],
    `<Directory ${folder}/public>\nAllowOverride All\n</Directory>`,
  ];
  writeFileSync(join(folder, 'httpd.conf'), config.join('\n'));
  const own = `RewriteEngine On\nRewriteCond %{THE_REQUEST} ^\\S+\\s/([^?\\s]*)\nRewriteRule ^ ${wordpress}%1 [P,NE]\n`;
  const paste = (rules) => writeFileSync(join(folder, 'public/.htaccess'), rules + own);
  const args = ['-f', join(folder, 'httpd.conf'), '-DFOREGROUND'];
  const stop = await startListener('/usr/sbin/apache2', args, folder, { host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${port}/`, paste, stop };
}

async function tryMove(folder, wordpress, apache, [from, to]) {
  const [before, rules, table] = ['before.db', 'rules.txt', 'redirects.csv'].map((name) => join(folder, name));
  const run = (options) => audit(SITE, { map: { [SITE]: apache.url }, concurrency: 1, ...options });
  const describe = ({ verdict, oldUrls }) => `${verdict} ${JSON.stringify(oldUrls.verdicts)}`;
  const listPosts = () => JSON.parse(wordpress.php(LIST_POSTS)).map(decodeURI);
  apache.paste('');
  wordpress.setPermalinks(from);
  const old = listPosts();
  await run({ format: `sqlite=${before}` });
  wordpress.setPermalinks(to);
  const broken = await run({ against: before, format: `redirect-rules=${rules}` });
  apache.paste(readFileSync(rules, 'utf8'));
  const mended = await run({ against: before, format: `redirects=${table}` });

  const { data } = Papa.parse(readFileSync(table, 'utf8'), { header: true, skipEmptyLines: true });
  const ends = new Map(data.map((row) => [decodeURI(row.old_url), decodeURI(row.final_url)]));
  const right = listPosts().filter((url, n) => ends.get(old[n]) === url).length;
  console.log(`${from} to ${to}\n  before: ${describe(broken)}\n  after:  ${describe(mended)}`);
  console.log(`  ${right} of ${old.length} posts are reached by their old URL`);
  return mended.verdict === 'pass' && right === old.length;
}

const folder = mkdtempSync(join(tmpdir(), 'permalinks-'));
chmodSync(folder, 0o755);
const wordpress = await openWordPress(folder, SITE);
let apache;
try {
  apache = await serveBehindApache(folder, wordpress.url);
  wordpress.php(
    ADD_POSTS,
    MAKES.flatMap((make) => KINDS.map((kind) => `${make} ${kind}`)),
  );
  for (const move of MOVES) if (!(await tryMove(folder, wordpress, apache, move))) process.exitCode = 1;
} finally {
  await Promise.all([apache?.stop(), wordpress.stop()]);
  rmSync(folder, { recursive: true });
}
