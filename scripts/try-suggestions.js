// Holds the suggested redirects against those that sites really made, which the matcher is not shown.
//
//   node scripts/try-suggestions.js <folder> [--wrong] [--missed]
//
// The folder has a folder for each site, with these files:
//   redirects.tsv  An old URL, a tab, and the listed URL that it leads to. That is empty where it has no successor.
//   after.txt      The URLs that the site lists now, one a line.
//   before.txt     Optional: those that it listed before the move.
//   before-pages.jsonl, after-pages.jsonl
//                  Optional: { href, title, digest, parts } for each page, with a number for each paragraph in `parts`.
//
// A redirect file says little of pages that were dropped. So each site is tried once more with a fifth of the targets
// taken out, and any suggestion for their old URLs is wrong. Exits 1 if under 97% of either round's suggestions are right.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createJiti } from 'jiti';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { wrong: { type: 'boolean' }, missed: { type: 'boolean' } },
});
const [folder] = positionals;
if (!folder) throw new Error('Name the folder that holds the sites.');

const jiti = createJiti(import.meta.url);
const { Matcher } = await jiti.import('../src/changes/suggest/matcher.ts');
const { parseAddress } = await jiti.import('../src/model/url.ts');

const normal = (url) => parseAddress(url)?.href ?? '';
const toUrlSet = (urls) => ({
  size: urls.size,
  has: (href) => urls.has(href),
  list: () => [...urls].map((href) => ({ href })),
});
const percent = (part, whole) => (whole === 0 ? '-' : `${((100 * part) / whole).toFixed(1)}%`);

function readSite(name) {
  const lines = (file) => {
    const path = join(folder, name, file);
    return existsSync(path) ? readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean) : [];
  };
  const pages = (file) => lines(file).map((line) => ({ ...JSON.parse(line), href: normal(JSON.parse(line).href) }));
  return {
    truth: new Map(lines('redirects.tsv').map((line) => line.split('\t').map(normal))),
    before: new Set(lines('before.txt').map(normal)),
    after: new Set(lines('after.txt').map(normal)),
    oldPages: pages('before-pages.jsonl'),
    newPages: pages('after-pages.jsonl'),
  };
}

function withoutSomeTargets(site) {
  const isTaken = (href) => createHash('sha256').update(href).digest()[0] % 5 === 0;
  const taken = new Set([...site.truth.values()].filter((href) => href && isTaken(href)));
  return {
    ...site,
    truth: new Map([...site.truth].map(([from, to]) => [from, taken.has(to) ? '' : to])),
    after: new Set([...site.after].filter((href) => !taken.has(href))),
  };
}

/** Removed URLs without a redirect take part, as they would in an audit, but nothing says what is right for them. */
function suggest({ truth, before, after, oldPages, newPages }) {
  const lost = [...new Set([...truth.keys(), ...before])].filter((href) => href && !after.has(href));
  const matcher = new Matcher({ before: toUrlSet(before), after: toUrlSet(after), lost, moves: [] });
  for (const page of oldPages) matcher.addOldPage(page.href, page);
  for (const page of newPages) if (after.has(page.href)) matcher.addNewPage(page, page);
  return matcher.listSuggestions();
}

const createScore = () => ({ old: 0, moved: 0, high: 0, highRight: 0, medium: 0, mediumRight: 0 });

function score(site, scores) {
  const suggestions = suggest(site);
  for (const [from, to] of site.truth) {
    const { url, confidence } = suggestions.get(from) ?? {};
    for (const one of scores) {
      one.old++;
      if (to) one.moved++;
      if (url) one[confidence]++;
      if (url && url === to) one[`${confidence}Right`]++;
    }
    if (flags.wrong && url && url !== to) console.log(`${confidence} ${from}\n  got ${url}\n  not ${to || 'none'}`);
    if (flags.missed && to && !url) console.log(`missed ${from} ${to}`);
  }
}

function toRow({ old, moved, high, highRight, medium, mediumRight }) {
  return {
    old,
    'no successor': old - moved,
    'got one': percent(high + medium, old),
    right: percent(highRight + mediumRight, high + medium),
    high: `${highRight}/${high}`,
    medium: `${mediumRight}/${medium}`,
  };
}

const sites = readdirSync(folder).map((name) => [name, readSite(name)]);
for (const [title, prepare] of [
  ['As recorded', (site) => site],
  ['With a fifth of the targets taken out', withoutSomeTargets],
]) {
  console.log(title);
  const [rows, all] = [{}, createScore()];
  for (const [name, site] of sites) {
    const own = createScore();
    score(prepare(site), [own, all]);
    rows[name] = toRow(own);
  }
  console.table({ ...rows, all: toRow(all) });
  if (all.highRight + all.mediumRight < 0.97 * (all.high + all.medium)) process.exitCode = 1;
}
