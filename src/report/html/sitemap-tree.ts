import { LIMITS } from '../../model/limits.js';
import type { Result, SitemapSummary } from '../../model/result.js';
import { counted, formatNumber } from '../../model/wording.js';
import type { CauseWording } from '../causes.js';
import { percent } from '../percent.js';
import { type Markup, markup } from '../markup.js';
import { bar, link, longTable, numberCell, type Section, short } from './parts.js';

const ROWS = 1000;
const HEADINGS = ['Sitemap', 'Kind', '#Entries', '#Size', 'How full'];
const KINDS = {
  urlset: 'List of pages',
  index: 'List of sitemaps',
  text: 'Text',
  rss: 'RSS',
  atom: 'Atom',
  unknown: 'Unknown',
} as const;

interface Row {
  file: SitemapSummary;
  depth: number;
}

export function sitemapsSection({ sitemaps }: Result, wording: CauseWording): Section | undefined {
  if (sitemaps.length === 0) return undefined;
  const kept = chooseFiles(sitemaps);
  const rows = inTreeOrder(sitemaps)
    .filter(({ file }) => kept.has(file))
    .map((row) => renderRow(row, wording));
  const left = sitemaps.length - rows.length;
  return {
    id: 'sitemaps',
    title: 'Sitemap files',
    tab: 'Files',
    lead: `A file may hold ${formatNumber(LIMITS.entries)} entries, ${formatNumber(LIMITS.news)} news articles and ${formatSize(LIMITS.bytes)} before compression.`,
    body: markup`<div class="card tree">${longTable(HEADINGS, rows, 'sitemap')}
${left > 0 && markup`<p class="more">Not shown: ${counted(left, 'sitemap')} further from the limits. The JSON report lists them all.</p>`}</div>`,
  };
}

/** If there are too many files, keeps the indexes, those not read to the end, and then the fullest. */
function chooseFiles(sitemaps: SitemapSummary[]): Set<SitemapSummary> {
  const weight = (file: SitemapSummary): number =>
    file.kind === 'index' || !file.complete ? 1e9 : nearestLimit(file).share;
  return new Set(sitemaps.toSorted((a, b) => weight(b) - weight(a)).slice(0, ROWS));
}

function inTreeOrder(sitemaps: SitemapSummary[]): Row[] {
  const children = new Map<string | undefined, SitemapSummary[]>();
  for (const file of sitemaps) {
    const siblings = children.get(file.parent);
    if (siblings) siblings.push(file);
    else children.set(file.parent, [file]);
  }
  const rows = new Map<SitemapSummary, Row>();
  const visit = (file: SitemapSummary, depth: number): void => {
    if (rows.has(file)) return;
    rows.set(file, { file, depth });
    for (const child of children.get(file.location) ?? []) visit(child, depth + 1);
  };
  for (const file of [...(children.get(undefined) ?? []), ...sitemaps]) visit(file, 0);
  return [...rows.values()];
}

function renderRow({ file, depth }: Row, wording: CauseWording): Markup {
  const { share, name } = nearestLimit(file);
  const tone = share > 1 ? 'error' : share >= 0.9 ? 'warning' : 'accent';
  const copy = file.twinOf !== undefined && (file.gzip ? 'copy of the plain file' : 'copy of the gzip file');
  const tags = [file.gzip && 'gzip', copy, !file.complete && 'not fully read'];
  return markup`<tr><th scope="row" style="--depth:${depth}"${depth > 0 && markup` class="child"`}>${link(file.url ?? '', short(wording.shorten(file.location)))}${tags.map(
    (tag) => tag && markup` <span class="tag">${tag}</span>`,
  )}</th><td>${KINDS[file.kind]}</td>${numberCell(file.entries)}<td class="number">${formatSize(file.bytes)}</td><td class="wide"><span class="use">${bar(share, tone)}<span>${percent(share)} <small>of ${name}</small></span></span></td></tr>`;
}

function nearestLimit({ entries, bytes, news }: SitemapSummary): { share: number; name: string } {
  return [
    { share: entries / LIMITS.entries, name: 'the entry limit' },
    { share: bytes / LIMITS.bytes, name: 'the size limit' },
    { share: news / LIMITS.news, name: 'the news limit' },
  ].reduce((nearest, limit) => (limit.share > nearest.share ? limit : nearest));
}

function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${formatNumber(bytes / 1024)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}
