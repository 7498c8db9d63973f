// Audits a real WordPress and a real MediaWiki night after night with a history, while posts are added, commented on and
// edited, and the menu and the theme change. It counts the edits that the lastmod checks find, and their false alarms.
//
//   npm run build && node scripts/try-cms-dates.js [wordpress] [mediawiki]
//
// local-wordpress.js and local-mediawiki.js say what must be installed. It exits 1 on a false alarm.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { audit } from '../dist/index.js';
import { openMediaWiki } from './local-mediawiki.js';
import { runPhp } from './local-php.js';
import { openWordPress } from './local-wordpress.js';

const SITE = 'https://www.shop.example/';
const DAY = 86_400_000;
const CHECKS = { stale: 'change/lastmod-not-updated', touched: 'change/lastmod-without-change' };

const WORDS = [
  ...new Set(
    readFileSync(new URL('../LICENSE', import.meta.url), 'utf8')
      .toLowerCase()
      .match(/[a-z]{3,}/g),
  ),
];
let seed = 1;
const pick = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const phrase = (count) => many(count, () => WORDS[pick(WORDS.length)]).join(' ');
const sentence = () => `The ${phrase(8 + pick(10))}.`;
const paragraphs = () => many(2 + pick(6), () => many(2 + pick(3), sentence).join(' '));
const slugs = (from, to) => many(to - from, (n) => `item-${from + n}`);

/** Each takes the paragraphs of a page. */
const EDITS = [
  paragraphs,
  (text) => [...text, sentence()],
  (text) => text.slice(1),
  ([first, ...rest]) => [first.replace(/ \w+/, ' corrected'), ...rest],
  (text) => text.map((one) => one.replace(/£\d+/, '£999')),
];

/** Gives `night`, which audits the site and compares the findings with the pages whose dates are known to be wrong. */
function watch(name, url, folder, totals) {
  let now = Date.now() + 3 * DAY;
  const time = (format) => format(new Date(now - DAY / 2).toISOString().slice(0, 19));
  const night = async (what, wrong = {}) => {
    const options = { map: { [SITE]: url }, history: join(folder, 'runs'), now: new Date(now), maxExamples: 1000 };
    const { findings, dateProofs = [] } = await audit(SITE, { ...options, concurrency: 1 });
    now += 3 * DAY;
    const night = { wrong: 0, found: 0, false: 0, compared: dateProofs.reduce((sum, one) => sum + one.compared, 0) };
    for (const [kind, check] of Object.entries(CHECKS)) {
      const examples = findings.flatMap((finding) => (finding.check === check ? finding.examples : []));
      const flagged = examples.map((example) => /([^/]*)\/?$/.exec(example.url)[1].toLowerCase());
      const expected = wrong[kind] ?? [];
      for (const slug of expected.filter((one) => !flagged.includes(one))) console.log(`  missed: ${slug} (${kind})`);
      for (const slug of flagged.filter((one) => !expected.includes(one))) console.log(`  FALSE: ${slug} (${kind})`);
      night.wrong += expected.length;
      night.found += flagged.filter((one) => expected.includes(one)).length;
      night.false += flagged.filter((one) => !expected.includes(one)).length;
    }
    console.log(`${name}: ${what}: ${describe(night)}`);
    for (const key of Object.keys(night)) totals[key] = (totals[key] ?? 0) + night[key];
  };
  return { night, time };
}

const describe = ({ compared, found, wrong, false: alarms }) =>
  `${compared} dates judged, ${found} of ${wrong} wrong ones found, ${alarms} false alarms`;

/** What plug-ins commonly add below a post. The count rises with each request. */
const EXTRAS = `<?php
add_filter( 'the_content', function ( $content ) {
  if ( ! is_singular() || get_the_ID() !== get_queried_object_id() ) return $content;
  update_post_meta( get_the_ID(), 'views', $views = (int) get_post_meta( get_the_ID(), 'views', true ) + rand( 1, 900 ) );
  $others = array_map( fn( $post ) => '<div><h3><a href="' . get_permalink( $post ) . "\\">$post->post_title</a></h3><p>"
    . wp_trim_words( $post->post_content, 20 ) . '</p></div>', get_posts( [ 'numberposts' => 3, 'orderby' => 'rand' ] ) );
  return $content . '<p>Viewed ' . number_format( $views ) . ' times. Posted ' . human_time_diff( time() - $views * 999 )
    . ' ago. <a href="/?like=1&key=' . md5( rand() ) . '">Like it</a></p><section>' . implode( $others ) . '</section>';
} );`;
const NOTICE = `<?php
add_filter( 'the_content', fn( $content ) => $content . '<p>Our winter sale ends on Friday, with free delivery over £50.</p>'
  . '<p>Do you have a question about ' . get_the_title() . '? Write to us, and we will answer within a day.</p>', 5 );`;

async function tryWordPress(folder, totals) {
  const wordpress = await openWordPress(folder, SITE);
  const { php } = wordpress;
  const { night, time } = watch('WordPress', wordpress.url, folder, totals);
  const texts = {};
  /** `date` is the post's new date of change. Without it the database is edited directly, as an import does. */
  const save = (names, change, date) => {
    const posts = names.map((slug, n) => {
      texts[slug] = change(texts[slug], n);
      const content = texts[slug].map((text) => `<!-- wp:paragraph --><p>${text}</p><!-- /wp:paragraph -->`).join('\n');
      return { slug, content, date, title: phrase(4), type: /[05]$/.test(slug) ? 'page' : 'post' };
    });
    php(
      `foreach ( $input as $post ) {
        $id = get_page_by_path( $post['slug'], OBJECT, [ 'post', 'page' ] )?->ID ?? wp_insert_post( [ 'post_name' => $post['slug'],
          'post_title' => $post['title'], 'post_type' => $post['type'], 'post_status' => 'publish', 'post_author' => 1 ] );
        $dates = isset( $post['date'] ) ? [ 'post_modified' => $post['date'], 'post_modified_gmt' => $post['date'] ] : [];
        $wpdb->update( $wpdb->posts, [ 'post_content' => $post['content'] ] + $dates, [ 'ID' => $id ] );
      }`,
      posts,
    );
  };
  const today = () => time((text) => text.replace('T', ' '));
  const create = () => [...paragraphs(), `Price: £${20 + pick(300)}`];
  const edit = (text, n) => EDITS[n % EDITS.length](text);
  const comment = (names) =>
    php(
      `foreach ( $input as $one ) wp_insert_comment( [ 'comment_content' => $one['text'], 'comment_author' => $one['author'],
        'comment_post_ID' => get_page_by_path( $one['slug'], OBJECT, [ 'post', 'page' ] )->ID ] );`,
      names.map((slug) => ({ slug, text: `${sentence()} ${sentence()}`, author: phrase(1) })),
    );
  try {
    save(slugs(0, 70), create);
    await night('the first night');
    await night('nothing');
    save(slugs(70, 74), create, today());
    comment(slugs(1, 9));
    php("foreach ( get_posts( [ 'numberposts' => 3 ] ) as $post ) wp_set_post_tags( $post->ID, 'winter' );");
    await night('new posts, pages in the menu, comments and tags');
    save(slugs(10, 20), edit, today());
    save(slugs(20, 30), edit);
    save(slugs(30, 33), (text) => text, today());
    await night('edits', { stale: slugs(20, 30), touched: slugs(30, 33) });
    wordpress.addPlugin('extras', EXTRAS);
    await night('a plug-in with counters and random related posts');
    comment(slugs(5, 15));
    save(slugs(40, 50), edit);
    await night('edits and comments among those', { stale: slugs(40, 50) });
    wordpress.addPlugin('notice', NOTICE);
    php("update_option( 'blogname', 'The Winter Shop' );");
    save(slugs(50, 55), edit);
    await night('a notice under each post, a new site title, and edits', { stale: slugs(50, 55) });
    for (const theme of wordpress.themes.slice(1)) {
      php('switch_theme( $input );', theme);
      await night(`the theme ${theme}`);
      comment(slugs(10, 20));
      save(slugs(60, 65), (text, n) =>
        n === 4 ? [...text.slice(0, -1), `Price: £${pick(900)}`] : [sentence(), ...text],
      );
      await night('edits and comments under it', { stale: slugs(60, 65) });
    }
    save(slugs(0, 60), create);
    await night('60 posts rewritten by an import', { stale: slugs(0, 60) });
  } finally {
    await wordpress.stop();
  }
}

async function tryMediaWiki(folder, totals) {
  const wiki = await openMediaWiki(folder, SITE);
  const { night: audited, time } = watch('MediaWiki', wiki.url, folder, totals);
  const texts = {};
  const dates = {};
  const save = (names, change, isDated) => {
    const pages = names.map((slug, n) => {
      texts[slug] = change(texts[slug], n);
      if (isDated || !dates[slug]) dates[slug] = time((text) => text.replace(/\D/g, ''));
      const sections = texts[slug].map((text, at) => (at % 2 ? `== Section ==\n${text}` : text));
      return [slug, `{{Notice}}\n${sections.join('\n\n')}\n\nIt goes well with [[Strap ${slug}]].\n[[Category:Goods]]`];
    });
    wiki.edit(Object.fromEntries(pages));
  };
  // The sitemap has page_touched. It is set here, because the nights of the trial pass within seconds.
  const night = async (what, wrong) => {
    wiki.maintain('runJobs');
    const updates = Object.entries(dates).map(
      ([slug, date]) => `UPDATE page SET page_touched = '${date}' WHERE lower(page_title) = '${slug}';`,
    );
    const sql = `UPDATE page SET page_touched = '20260101000000'; ${updates.join(' ')}`;
    runPhp(folder, ['-r', '(new PDO("sqlite:$argv[1]"))->exec($argv[2]);', wiki.database, sql]);
    wiki.writeSitemaps();
    await audited(what, wrong);
  };
  const create = () => [...paragraphs(), `Price: £${20 + pick(300)}`];
  const edit = (text, n) => EDITS[n % EDITS.length](text);
  try {
    wiki.configure('$wgParserCacheType = CACHE_NONE; $wgSitemapNamespaces = [ NS_MAIN ];');
    wiki.edit({ 'Template:Notice': 'Anyone may edit this page, and today is {{CURRENTDAYNAME}}, {{CURRENTTIME}}.' });
    save(slugs(0, 40), create);
    await night('the first night');
    await night('nothing');
    wiki.edit({ 'Strap item-1': sentence(), 'Strap item-2': sentence(), 'Talk:Item-3': sentence() });
    wiki.edit({ 'MediaWiki:Sidebar': '* navigation\n** Item-1|Boots\n', 'MediaWiki:Sitenotice': sentence() });
    await night('red links turn blue, a talk page, a new sidebar and a site notice');
    save(slugs(0, 10), edit, true);
    save(slugs(10, 20), edit);
    save(slugs(20, 23), (text) => text, true);
    await night('edits', { stale: slugs(10, 20), touched: slugs(20, 23) });
    wiki.edit({
      'Template:Notice': "The page '''{{PAGENAME}}''' is part of our guide, which has {{NUMBEROFPAGES}} pages.",
    });
    save(slugs(25, 30), edit);
    await night('a template of every page, and edits', { stale: slugs(25, 30) });
    for (const skin of ['vector-2022', 'monobook', 'timeless', 'minerva']) {
      wiki.configure(`$wgDefaultSkin = '${skin}';`);
      await night(`the skin ${skin}`);
      save(slugs(30, 34), (text) => [sentence(), ...text]);
      await night('edits under it', { stale: slugs(30, 34) });
    }
    save(slugs(0, 40), create);
    await night('every page rewritten by an import', { stale: slugs(0, 40) });
  } finally {
    await wiki.stop();
  }
}

const TRIALS = { wordpress: tryWordPress, mediawiki: tryMediaWiki };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS)) {
  const [folder, totals] = [mkdtempSync(join(tmpdir(), 'sitemapctl-cms-')), {}];
  try {
    await TRIALS[name](folder, totals);
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(`In all, ${name}: ${describe(totals)}`);
  if (totals.false > 0) process.exitCode = 1;
}
