// Measures the judging of old URLs. After a build: node bench/old-urls.js [URLs, default 200000] [name of one case]
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { measure } from './measure.js';
import { UK } from './workloads.js';

const count = Number(process.argv[2] ?? 200_000);
const WORDS = 'boots winter sale guide leather walking kids care wide trail city rain wool felt suede lace'.split(' ');
const slug = (n) =>
  `${[0, 4, 8, 12].map((shift) => WORDS[(Math.imul(n + 1, 2654435761) >>> (shift + 16)) & 15]).join('-')}-${n}`;
const slugs = Array.from({ length: count }, (_, n) => slug(n));
const folder = mkdtempSync(join(tmpdir(), 'sitemapctl-bench-'));

/** The files of a site that lists these paths. */
function sitemapsOf(paths) {
  const open = (root) =>
    `<?xml version="1.0" encoding="UTF-8"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`;
  const files = {};
  for (let at = 0; at < paths.length; at += 50_000) {
    const entries = paths.slice(at, at + 50_000).map((path) => `<url><loc>${UK}${path}</loc></url>\n`);
    files[`pages-${at}.xml`] = `${open('urlset')}${entries.join('')}</urlset>`;
  }
  const children = Object.keys(files).map((name) => `<sitemap><loc>${UK}${name}</loc></sitemap>`);
  const index = `${open('sitemapindex')}${children.join('')}</sitemapindex>`;
  return { ...files, 'sitemap.xml': index, 'robots.txt': `Sitemap: ${UK}sitemap.xml\n` };
}

const sites = {
  old: sitemapsOf(slugs.map((name) => `blog/${name}.html`)),
  new: sitemapsOf(slugs.map((name) => `journal/${name}/`)),
  // The night before, it had a hundred more.
  yesterday: sitemapsOf(
    [...slugs, ...Array.from({ length: 100 }, (_, n) => `sold-out-${n}`)].map((name) => `journal/${name}/`),
  ),
};
for (const [site, files] of Object.entries(sites)) {
  mkdirSync(join(folder, site));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, site, name), text);
}
writeFileSync(join(folder, 'plan.csv'), slugs.map((name) => `/blog/${name}.html,/journal/${name}/\n`).join(''));

/** One old URL in ten has no redirect. */
const server = createServer(({ url }, response) => {
  const file = sites.new[url.slice(1)];
  const [, name] = /^\/blog\/(.*[^0])\.html$/.exec(url) ?? [];
  if (file) response.writeHead(200, { 'content-type': url.endsWith('.xml') ? 'application/xml' : 'text/plain' });
  else if (name) response.writeHead(301, { location: `/journal/${name}/` });
  else response.writeHead(/^\/journal\/(?!sold-out).*\d\/$/.test(url) ? 200 : 404, { 'content-type': 'text/html' });
  response.end(
    file ?? (response.statusCode === 200 ? `<!doctype html><title>${url}</title><h1>${url}</h1>` : 'Not found'),
  );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const audit = ['audit', UK, '--map', `${UK}=http://127.0.0.1:${server.address().port}/`];
const csv = ['--format', 'redirects=map.csv'];
const nightly = (site) => ['lint', site, '--history', 'runs'];
const CASES = {
  lint: { code: 1, args: ['lint', 'new', '--against', 'old', ...csv] },
  sample: { code: 1, args: [...audit, '--against', 'old', '--sample', 1000, '--max-drop', 1, ...csv] },
  plan: { code: 1, args: [...audit, '--against', 'old', '--sample', 1000, '--redirects', 'plan.csv', ...csv] },
  all: { code: 1, args: [...audit, '--against', 'old', '--max-drop', 1, ...csv] },
  'night without removals': { before: nightly('new'), args: [...audit, '--sample', 1000, '--history', 'runs'] },
  'night with 100 removals': { before: nightly('yesterday'), args: [...audit, '--sample', 1000, '--history', 'runs'] },
};

try {
  const run = (args, code) => measure(process.execPath, [resolve('bin/run.js'), ...args], { code, cwd: folder });
  for (const [name, { before, args, code }] of Object.entries(CASES)) {
    if (!new RegExp(process.argv[3] ?? '').test(name)) continue;
    rmSync(join(folder, 'runs'), { recursive: true, force: true });
    if (before) await run(before);
    const { seconds, megabytes, stdout } = await run([...args, '--format', 'json'], code);
    const { verdicts, suggested } = JSON.parse(stdout).oldUrls;
    console.log(`${name}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`, { ...verdicts, suggested });
  }
} finally {
  server.close();
  rmSync(folder, { recursive: true });
}
