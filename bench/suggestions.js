// Usage: node bench/suggestions.js [--urls 200000] [shape...], after `npm run build`.
// Times a move in which no old URL has a redirect, at a quarter of the size and at all of it.
import { deepStrictEqual } from 'node:assert';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { measure } from './measure.js';
import { plainSitemap, range, UK, write, xml } from './workloads.js';

const BIN = fileURLToPath(new URL('../bin/run.js', import.meta.url));

/** Letters only, since a number would pass for an id. */
const word = (n) => `wo${n.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}`;
const slug = (n) => `${word(n % 997)}-${word(n % 89)}-${word(n)}`;
const day = (n) => `${1900 + (n % 200)}/${1 + (Math.floor(n / 200) % 12)}/${1 + (Math.floor(n / 2400) % 28)}`;
const sentences = (n) =>
  range(4).map((i) => `<p>The ${word(n * 4 + i)} is made by hand, and lasts for many years.</p>`);

/** The nth path before and after the move. With `isDoubtful`, no URL may get a suggestion, and otherwise all must. */
const SHAPES = {
  permalinks: { from: (n) => `${day(n)}/${slug(n)}.html`, to: (n) => `journal/${slug(n)}/` },
  ids: { from: (n) => `product.php?id=${n + 10_000}`, to: (n) => `shop/${slug(n)}-${n + 10_000}` },
  'no-pattern': { from: (n) => `${word(n + 1)}/${slug(n)}`, to: (n) => `${word(n * 7 + 3)}x/${slug(n)}` },
  'slugs-alike': { from: (n) => `old/${word(n)}/details`, to: (n) => `new/${word(n)}/details` },
  'only-slugs-alike': { from: (n) => `${word(n)}x/red-boot`, to: (n) => `${word(n)}y/red-boot`, isDoubtful: true },
  'titles-alike': { from: (n) => `old/${word(n)}x`, to: (n) => `new/${word(n)}y`, text: sentences },
};

function writeSite(folder, paths, text) {
  const files = range(Math.ceil(paths.length / 50_000)).map((file) => {
    const urls = paths.slice(file * 50_000, (file + 1) * 50_000).map((path) => UK + path);
    plainSitemap(join(folder, `pages-${file}.xml`), urls);
    return `<sitemap><loc>${UK}pages-${file}.xml</loc></sitemap>`;
  });
  write(join(folder, 'sitemap.xml'), xml('sitemapindex', files));
  write(join(folder, 'robots.txt'), `Sitemap: ${UK}sitemap.xml\n`);
  write(join(folder, '404.html'), '<!doctype html><title>Not found</title>');
  for (const [n, path] of text ? paths.entries() : [])
    write(join(folder, `${path}.html`), `<!doctype html><title>Shop</title><main>${text(n).join('')}</main>`);
}

/** Only a shape with text has pages to audit. */
async function run({ from, to, text, isDoubtful }, count) {
  const dir = mkdtempSync(join(tmpdir(), 'sitemapctl-bench-'));
  try {
    writeSite(join(dir, 'old'), range(count).map(from), text);
    writeSite(join(dir, 'new'), range(count).map(to), text);
    const command = text ? ['audit', 'new', '--hosting', 'netlify'] : ['lint', 'new'];
    const args = [BIN, ...command, '--against', 'old', '--format', 'redirects=map.csv'];
    const figures = await measure(process.execPath, args, { code: 1, cwd: dir });
    const [header, ...rows] = readFileSync(join(dir, 'map.csv'), 'utf8').trim().split(/\r?\n/);
    const column = header.split(',').indexOf('suggested_url');
    const suggested = new Map(rows.map((row) => row.split(',')).map((cells) => [cells[0], cells[column]]));
    const right = range(count).filter((n) => suggested.get(UK + from(n)) === (isDoubtful ? '' : UK + to(n)));
    deepStrictEqual(right.length, count);
    return figures;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { urls: { type: 'string', default: '200000' } },
});
for (const name of positionals.length > 0 ? positionals : Object.keys(SHAPES)) {
  if (!(name in SHAPES)) throw new Error(`The shapes are: ${Object.keys(SHAPES).join(', ')}.`);
  for (const count of [Math.round(values.urls / 4), Number(values.urls)]) {
    const { seconds, megabytes } = await run(SHAPES[name], count);
    console.log(`${name}, ${count.toLocaleString('en')} URLs: ${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`);
  }
}
