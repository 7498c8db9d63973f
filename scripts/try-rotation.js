// Watches simulated sites of 100,000 URLs with a sample of 5,000 a night, and holds each interval against the true share.
//
//   node scripts/try-rotation.js [seeds] [nights] [kind of site]    the real plan and estimate, in memory
//   node scripts/try-rotation.js cli [nights] [kind of site]        one seed with the built CLI, its run files and a loopback server
//
// test/support/changing-site.ts has the sites. Exits 1 if a URL that is listed all month is not reached in it, or if a
// night fetches another number of pages than the sample.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';

const [URLS, SAMPLE, MONTH, FILE_ENTRIES] = [100_000, 5000, 30, 50_000];
const BIN = fileURLToPath(new URL('../bin/run.js', import.meta.url));
const [seeds = '20', nights = MONTH, only] = process.argv.slice(2);
const { auditInMemory, BASE, clockOf, createSite, KINDS_OF_SITE, watchSite } = await createJiti(import.meta.url).import(
  '../test/support/changing-site.ts',
);

function listPages(pages) {
  const entries = pages.map(
    ({ href, lastmod }) => `<url><loc>${href}</loc><lastmod>${new Date(lastmod).toISOString()}</lastmod></url>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join('\n')}</urlset>`;
}

async function auditWithCli({ pages, isFaulty }, night, history) {
  const byHref = new Map(pages.map((page) => [page.href, page]));
  const fetched = new Set();
  const server = createServer(({ url }, response) => {
    const page = byHref.get(BASE + url.slice(1));
    const part = /^\/([01])\.xml$/.exec(url)?.[1];
    const send = (status, type, body) => response.writeHead(status, { 'content-type': type }).end(body);
    if (url === '/robots.txt') return send(200, 'text/plain', `Sitemap: ${BASE}0.xml\nSitemap: ${BASE}1.xml\n`);
    if (part) return send(200, 'application/xml', listPages(pages.slice(part * FILE_ENTRIES).slice(0, FILE_ENTRIES)));
    if (page) fetched.add(Object.assign(page, { wasFaulty: isFaulty(page) }));
    if (!page || page.wasFaulty) return send(404, 'text/html', '<title>Not found</title>');
    const head = `<title>${url}</title><link rel="canonical" href="${page.href}">`;
    return send(200, 'text/html', `<!doctype html>${head}<h1>${url}</h1><p>As of ${page.lastmod}.</p>`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const map = `${BASE}=http://127.0.0.1:${server.address().port}/`;
  const now = new Date(clockOf(night) * 1000).toISOString();
  const flags = ['--map', map, '--sample', SAMPLE, '--history', history, '--history-keep', MONTH, '--now', now];
  const { findings, rotation } = await new Promise((resolve, reject) => {
    const args = [BIN, 'audit', BASE, ...flags, '--format', 'json'].map(String);
    execFile(process.execPath, args, { maxBuffer: Infinity }, (error, json) =>
      error && error.code !== 1 ? reject(error) : resolve(JSON.parse(json)),
    );
  }).finally(() => server.close());
  console.log(`night ${night + 1}: ${fetched.size} pages, ${JSON.stringify(rotation)}`);
  return { fetched: [...fetched], estimate: findings.find(({ check }) => check === 'page/status')?.estimate };
}

async function watch(kind) {
  if (seeds === 'cli') {
    const history = mkdtempSync(join(tmpdir(), 'rotation-'));
    const log = watchSite(createSite(URLS, kind, 0), nights, (site, night) => auditWithCli(site, night, history));
    return [await log.finally(() => rmSync(history, { recursive: true }))];
  }
  const logs = [];
  for (let seed = 0; seed < seeds; seed++) {
    const audit = (site, night) => auditInMemory(site, night, SAMPLE, seed);
    logs.push(await watchSite(createSite(URLS, kind, seed), nights, audit));
  }
  return logs;
}

const percent = (share) => `${(share * 100).toFixed(2)}%`;
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
const rows = {};
for (const [name, kind] of Object.entries(KINDS_OF_SITE)) {
  if (only !== undefined && name !== only) continue;
  const logs = await watch(kind);
  const all = logs.flat();
  const estimated = all.filter(({ estimate }) => estimate);
  const reachedOn = Math.max(...logs.map((log) => log.findIndex(({ unreached }) => unreached === 0) + 1 || Infinity));
  rows[name] = {
    'all reached by night': reachedOn,
    'longest wait of a new URL': Math.max(...all.map(({ longestWait }) => longestWait)),
    intervals: estimated.length,
    held: percent(
      mean(estimated.map(({ estimate, truth }) => Number(estimate.low <= truth && truth <= estimate.high))),
    ),
    'true share': percent(mean(all.map(({ truth }) => truth))),
    estimated: percent(mean(all.map(({ estimate }) => estimate?.share ?? 0))),
    width: percent(mean(estimated.map(({ estimate }) => estimate.high - estimate.low))),
  };
  // With the CLI, the pages that the comparison asks for come on top.
  const isSized = ({ requests }) => requests === SAMPLE || seeds === 'cli';
  if ((nights >= MONTH && reachedOn > MONTH) || !all.every(isSized)) process.exitCode = 1;
}
console.table(rows);
