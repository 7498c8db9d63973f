// Audits each deploy of a site whose built files are in git against the one before, and prints what the lastmod checks
// say beside the lines that really differ, for a reader to judge.
//
//   npm run build && node scripts/try-deploy-dates.js <git folder> <revision> <folder in it> <deploys>
//
// Each deploy is audited twice: with its own sitemap.xml, and with every date held still, which shows each page that is
// taken for edited. It prints a line of JSON for each page that differs or has a finding, and the sums on stderr.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'parse5';
import { audit } from '../dist/index.js';

const [repository, revision, folder, count] = process.argv.slice(2);
const git = (args, input) => execFileSync('git', ['-C', repository, ...args], { input, maxBuffer: 2 ** 30 });
const scratch = mkdtempSync(join(tmpdir(), 'sitemapctl-deploys-'));
const site = join(scratch, 'site');

/** All that a page shows or links to, menus included, by another parser than the tool's. */
function readLines(html) {
  let text = '';
  const visit = ({ nodeName, value, attrs = [], childNodes = [] }) => {
    const of = (name) => attrs.find((one) => one.name === name)?.value;
    if (nodeName === '#text') text += value.replace(/\s+/g, ' ');
    if (/^(style|svg)$/.test(nodeName) || (nodeName === 'script' && of('type') !== 'application/ld+json')) return;
    const gap = /^(#text|a|b|code|em|i|span|strong)$/.test(nodeName) ? '' : '\n';
    text += gap;
    if (nodeName === 'script')
      text += childNodes[0]?.value.replace(/\s+/g, ' ').replace(/([,{}]) ?(?=")/g, '$1\n') ?? '';
    else childNodes.forEach(visit);
    if (nodeName === 'a') addresses.push(`<a ${of('href')}>`);
    if (nodeName === 'img') addresses.push(`<img ${of('src')}>`);
    text += gap;
  };
  const addresses = [];
  visit(parse(html));
  return new Set([...text.split('\n').map((line) => line.trim()), ...addresses].filter(Boolean));
}

/** Brings the folder to a commit. Gives the lines that each changed page lost and gained. */
function deploy(commit, blobs) {
  const listed = git(['ls-tree', '-r', '-z', `${commit}:${folder.replace(/^\.$/, '')}`])
    .toString()
    .split('\0');
  const files = new Map(
    listed.flatMap((row) => (/^100.*\.(html|xml)$/.test(row) ? [[row.slice(53), row.slice(12, 52)]] : [])),
  );
  for (const path of blobs.keys()) if (!files.has(path) && blobs.delete(path)) rmSync(join(site, path));
  const fresh = [...files].filter(([path, blob]) => blobs.get(path) !== blob || path === 'sitemap.xml');
  let rest = git(['cat-file', '--batch'], fresh.map(([, blob]) => `${blob}\n`).join(''));
  const diffs = new Map();
  for (const [path, blob] of fresh) {
    const start = rest.indexOf('\n') + 1;
    const size = Number(rest.toString('latin1', 0, start).split(' ')[2] ?? -1);
    const [file, bytes] = [join(site, path), rest.subarray(start, start + size)];
    rest = rest.subarray(start + size + 1);
    if (blobs.has(path) && path.endsWith('.html')) {
      const [before, after] = [readFileSync(file), bytes].map((html) => readLines(html.toString()));
      const only = (a, b, sign) => [...a].flatMap((line) => (b.has(line) ? [] : sign + line));
      diffs.set(path, [...only(before, after, '-'), ...only(after, before, '+')]);
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bytes);
    blobs.set(path, blob);
  }
  return diffs;
}

async function auditAgainstLast(name, now) {
  const file = join(scratch, `${name}.db`);
  const checks = { '*': 'off', 'change/lastmod-not-updated': 'warning', 'change/lastmod-without-change': 'warning' };
  const against = existsSync(file) ? file : undefined;
  const options = {
    checks,
    against,
    now,
    format: `sqlite=${file}.new`,
    maxExamples: 100_000,
    hosting: 'static',
    jobs: 1,
  };
  const { findings, dateProofs = [] } = await audit(site, options);
  writeFileSync(file, readFileSync(`${file}.new`));
  const found = findings.flatMap(({ check, examples }) => examples.map((example) => ({ check, ...example })));
  return { found, compared: dateProofs.reduce((sum, { compared }) => sum + compared, 0) };
}

function findFile(url, blobs) {
  const folders = decodeURI(new URL(url).pathname).split('/').filter(Boolean);
  const paths = [folders, folders.slice(1)].flatMap((own) =>
    (url.endsWith('/') ? ['/index.html'] : ['', '.html', '/index.html']).map((end) => own.join('/') + end),
  );
  return paths.map((path) => path.replace(/^\//, '')).find((path) => blobs.has(path));
}

const log = git(['log', '--first-parent', '--format=%H %cI', '-n', count, revision, '--', join(folder, '*.html')]);
const blobs = new Map();
const sums = { deploys: 0, compared: 0, edited: 0, notUpdated: 0, withoutChange: 0 };
try {
  for (const [commit, now] of log
    .toString()
    .trim()
    .split('\n')
    .reverse()
    .map((line) => line.split(' '))) {
    const diffs = deploy(commit, blobs);
    const sitemap = join(site, 'sitemap.xml');
    if (!existsSync(sitemap)) continue;
    const own = await auditAgainstLast('own', now);
    const xml = readFileSync(sitemap, 'utf8').replace(/<lastmod>[^<]*<\/lastmod>/g, '');
    writeFileSync(sitemap, xml.replaceAll('</loc>', '</loc><lastmod>2001-01-01</lastmod>'));
    const still = await auditAgainstLast('still', now);
    const listed = new Set([...xml.matchAll(/<loc>\s*(http[^<\s]*)/g)].map(([, url]) => findFile(url, blobs)));
    const [edited, found] = [still, own].map((run) => new Map(run.found.map((one) => [findFile(one.url, blobs), one])));
    for (const path of listed) {
      const lines = diffs.get(path) ?? [];
      if (lines.length === 0 && !edited.has(path) && !found.has(path)) continue;
      const row = {
        commit: commit.slice(0, 8),
        path,
        edited: edited.get(path)?.message,
        check: found.get(path)?.check,
      };
      console.log(JSON.stringify({ ...row, lines }));
    }
    sums.deploys++;
    sums.compared += still.compared;
    sums.edited += still.found.length;
    for (const { check } of own.found) sums[check.endsWith('updated') ? 'notUpdated' : 'withoutChange']++;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
console.error(JSON.stringify(sums));
