// How the HTML report copes with a large move: its size, and how long a browser takes to open and to search it.
//   node bench/report-old-urls.js [old URLs, 200000 by default]
// It needs a build, and Chromium at the path in CHROMIUM (by default /usr/bin/chromium).
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const SITE = 'https://www.shop.example/';
const PER_FILE = 50_000;
const count = Number(process.argv[2] ?? 200_000);

// Slugs of made-up words compress about as badly as real ones.
let seed = 1;
const random = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const many = (length, make) => Array.from({ length }, make);
const words = many(3000, () => many(3 + random(6), () => 'etaoinshrdlucmfwypbg'[random(20)]).join(''));
const slugs = [...new Set(many(count, () => many(3 + random(3), () => words[random(words.length)]).join('-')))];

const dir = mkdtempSync(join(tmpdir(), 'sitemapctl-bench-'));
function writeSite(folder, pathOf) {
  mkdirSync(join(dir, folder));
  const names = many(Math.ceil(slugs.length / PER_FILE), (_, n) => `sitemap-${n}.txt`);
  names.forEach((name, n) => {
    const lines = slugs.slice(n * PER_FILE, (n + 1) * PER_FILE).map((slug) => `${SITE}${pathOf(slug)}\n`);
    writeFileSync(join(dir, folder, name), lines.join(''));
  });
  writeFileSync(join(dir, folder, 'robots.txt'), names.map((name) => `Sitemap: ${SITE}${name}\n`).join(''));
}

async function time(label, work) {
  const start = performance.now();
  const outcome = await work();
  console.log(`${label}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
  return outcome;
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
try {
  writeSite('old', (slug) => `${2010 + random(15)}/0${1 + random(9)}/${slug}.html`);
  writeSite('dist', (slug) => `journal/${slug}/`);
  const bin = fileURLToPath(new URL('../bin/run.js', import.meta.url));
  const args = [bin, 'audit', 'dist', '--against', 'old', '--sample', '10', '--format', 'html=report.html'];
  await time('Audit and report', () => spawnSync(process.execPath, args, { cwd: dir, stdio: ['ignore', 'ignore', 2] }));
  const report = join(dir, 'report.html');
  console.log(`Size: ${(statSync(report).size / 1e6).toFixed(1)} MB`);

  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(120_000);
  await time('Opening', () => page.goto(pathToFileURL(report).href).then(() => page.waitForSelector('.is-ready')));
  console.log(await page.locator('#changes :is(.headline, .actions > span, .lacking)').allTextContents());
  for (const query of ['journal/ea', '2019/03']) {
    await time(`Searching ${query}`, async () => {
      await page.getByRole('searchbox').fill(query);
      await page.locator('#filter-note', { hasText: query }).waitFor();
    });
  }
} finally {
  await browser.close();
  rmSync(dir, { recursive: true });
}
