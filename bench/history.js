// A nightly audit of a million URLs, after one night and after thirty.
//
// Thirty real nights would take too long, so only the first is run. The latest file of the long history is that one,
// with `earlier_answers` filled as 29 nights before it would have: 4,500 other pages each, with real titles and digests.
// The oldest is a copy under its own clock, and the 28 between are hard links to the oldest.
import { deepStrictEqual } from 'node:assert';
import { once } from 'node:events';
import { copyFileSync, createReadStream, linkSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'libsql';
import { measure, paired } from './measure.js';
import { plainSite, range, UK } from './workloads.js';

const BIN = fileURLToPath(new URL('../bin/run.js', import.meta.url));
const [URLS, SAMPLE, PACE, NIGHTS] = [1_000_000, 5000, 4500, 30];

const clockOf = (night) => new Date(Date.UTC(2026, 5, night, 2)).toISOString();
const nameOf = (night) => `${clockOf(night).replace(/:|\.\d+/g, '')}.db`;

/** Serves the sitemaps in `folder`, and a page of 30 paragraphs for every item. */
async function serve(folder) {
  const files = new Set(readdirSync(folder));
  const server = createServer(({ url }, response) => {
    const path = url.slice(1);
    if (files.has(path)) {
      response.setHeader('content-type', path.endsWith('.xml') ? 'application/xml' : 'text/plain');
      return createReadStream(join(folder, path)).pipe(response);
    }
    if (!/item-\d+$/.test(path)) return response.writeHead(404).end();
    const body = range(30).map((n) => `<p>Paragraph ${n} about ${path}, with enough words to fill a line.</p>`);
    const head = `<title>${path}</title><link rel="canonical" href="${UK}${path}">`;
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${head}<main>${body.join('')}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

function changeCopy(original, path, sql) {
  copyFileSync(original, path);
  const database = new Database(path);
  database.exec(sql);
  database.close();
}

function writeLongHistory(lastNight, folder) {
  mkdirSync(folder);
  const start = Date.parse(clockOf(1)) / 1000;
  changeCopy(
    lastNight,
    join(folder, nameOf(NIGHTS)),
    `CREATE TEMP TABLE seen AS SELECT title, digest, digest_parts FROM answers WHERE status NOTNULL;
    INSERT INTO earlier_answers (listing, asked, checked, shown, known_lastmod, lastmod, date_only, title, digest, digest_parts)
    SELECT id, time, time, time, lastmod, lastmod, date_only, title, digest, digest_parts FROM (
      SELECT id, lastmod, date_only, ${start} + 86400 * ((row_number() OVER turn - 1) / ${PACE}) AS time
      FROM listings JOIN answers ON listing = id WHERE status IS NULL
      WINDOW turn AS (ORDER BY id * 7919 % ${URLS}) ORDER BY time LIMIT ${(NIGHTS - 1) * PACE}
    ) JOIN seen ON seen.rowid = 1 + id % ${SAMPLE} ORDER BY id`,
  );
  const oldest = join(folder, nameOf(1));
  changeCopy(
    lastNight,
    oldest,
    `UPDATE run SET now = '${clockOf(1)}', result = json_set(result, '$.now', '${clockOf(1)}')`,
  );
  for (const night of range(NIGHTS - 2, 2)) linkSync(oldest, join(folder, nameOf(night)));
}

export async function compareHistories(dir) {
  const server = await serve(plainSite(join(dir, 'site'), URLS));
  const map = `${UK}=http://127.0.0.1:${server.address().port}/`;
  const audit = async (history, night, atLeast) => {
    const flags = ['--map', map, '--sample', SAMPLE, '--history', history, '--now', clockOf(night), '--format', 'json'];
    const run = await measure(process.execPath, [BIN, 'audit', UK, ...flags]);
    const { coverage, rotation } = JSON.parse(run.stdout);
    deepStrictEqual([coverage.pagesChecked, rotation.urls, rotation.checked >= atLeast], [SAMPLE, URLS, true]);
    return run;
  };
  const nextNight = (history, nights) => () =>
    audit(history, NIGHTS + 1, (nights + 1) * PACE).finally(() =>
      rmSync(join(history, nameOf(NIGHTS + 1)), { force: true }),
    );
  const [short, long] = [join(dir, 'short'), join(dir, 'long')];
  try {
    await audit(short, NIGHTS, SAMPLE);
    writeLongHistory(join(short, nameOf(NIGHTS)), long);
    return await paired(1, nextNight(long, NIGHTS), nextNight(short, 1));
  } finally {
    server.close();
  }
}
