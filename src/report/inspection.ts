import { Chalk } from 'chalk';
import type { InspectedAlternate, InspectedPage, Inspection } from '../model/inspection.js';
import type { OldUrl } from '../model/old-url.js';
import { counted } from '../model/wording.js';
import { formatPosition } from './findings.js';
import type { Display } from './format.js';
import { describeAnswer, describeVerdict } from './old-urls.js';
import { describeTime } from './since.js';
import { labelled, printable } from './terminal.js';

const LISTED_AT_MOST = 30;

type Row = [label: string, texts: (string | undefined)[]];

export function renderInspection(inspection: Inspection, { color, columns }: Display): string {
  const { url, run, listed, listings, nearMatches, page, oldUrl, predecessors = [], alternates, findings } = inspection;
  const paint = new Chalk({ level: color ? 1 : 0 });
  const entries = listings.map((entry) => {
    const details = [entry.lastmod && `lastmod ${entry.lastmod}`, entry.url !== url && `as ${entry.url}`].filter(
      Boolean,
    );
    return formatPosition({ ...entry, message: '' }) + (details.length > 0 ? ` (${details.join(', ')})` : '');
  });
  const faults = findings.map(({ severity, check, message, since, firstSeen, accepted }) => {
    const marks = [
      accepted && 'accepted',
      since,
      since && since !== 'new' && firstSeen && `first seen ${firstSeen.slice(0, 10)}`,
    ].filter(Boolean);
    return `${severity}[${check}] ${message}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
  });
  const rows: Row[] = [
    ['Sitemaps', listed ? entries : ['not listed in any sitemap that was read']],
    ['Similar', nearMatches],
    ['robots.txt', [describeRobots(inspection.robots)]],
    ...(page ? describePage(url, page) : describeUnchecked(inspection)),
    ...(oldUrl ? describeFate(oldUrl, page !== undefined) : []),
    ['Old URLs', predecessors.map((old) => describePredecessor(url, old))],
    ['Links to', alternates.outgoing.map((link) => describeAlternate(link, 'no link back is known'))],
    ['Linked from', alternates.incoming.map((link) => describeAlternate(link, 'not linked back'))],
    ['Findings', faults.length === 0 && listed ? ['none'] : faults],
    ['Search', describeSearch(inspection)],
    ['Crawls', [describeCrawls(inspection)]],
    ['Run', [`${run.command} of ${run.targets.join(', ')}, ${describeTime(run.now)}`]],
    ['Incomplete', run.incomplete],
  ];
  const lines = rows.flatMap(([label, texts]) => labelled({ paint, columns }, label, bounded(texts), 13));
  return `${[paint.bold(printable(url)), '', ...lines].join('\n')}\n`;
}

function bounded(texts: Row[1]): Row[1] {
  const more = texts.length - LISTED_AT_MOST;
  return more > 1
    ? [...texts.slice(0, LISTED_AT_MOST), `and ${counted(more, 'other')} (--format json has all)`]
    : texts;
}

function describeRobots({ state, location = '', rule = '', line = 0 }: Inspection['robots']): string {
  if (state === 'blocked') return `blocks Googlebot: "${rule}" at ${location}:${line}`;
  if (state === 'allowed') return `allows Googlebot: no rule of ${location} blocks it`;
  return state === 'missing' ? `there is none at ${location}` : 'not read';
}

function describePage(url: string, page: InspectedPage): Row[] {
  const { status, contentType, redirects, canonical, noindex, title, indexable } = page;
  return [
    ['Answer', [[status, contentType].filter(Boolean).join(', ')]],
    ['Redirects', redirects.map((hop) => `→ ${hop.url} (${hop.status ?? 'not fetched'})`)],
    ['Indexable', [indexable ? 'yes' : `no${noindex ? `: ${noindex}` : ''}`]],
    ['Canonical', [canonical === url ? `${canonical} (itself)` : canonical]],
    ['Title', [title]],
  ];
}

function describeUnchecked({ unchecked, lastChecked }: Inspection): Row[] {
  return [
    ['Answer', [unchecked && `not checked, because ${unchecked}`]],
    ['Checked', [lastChecked && `last by the run of ${describeTime(lastChecked)}`]],
  ];
}

function describeFate(old: OldUrl, isAnswerShown: boolean): Row[] {
  const { verdict, expectedUrl, suggestedUrl, confidence } = old;
  return [
    ['Old URL', [`it ${describeVerdict(verdict, 1)} (${verdict})`]],
    ['Answer', [isAnswerShown ? undefined : describeAnswer(old)?.replace('answers ', '')]],
    ['Planned', [expectedUrl]],
    ['Suggested', [suggestedUrl && `${suggestedUrl}${confidence ? ` (${confidence} confidence)` : ''}`]],
  ];
}

/** Whether an old URL leads to the inspected one or only should, and what is wrong with it. */
function describePredecessor(url: string, old: OldUrl): string {
  const { verdict, finalUrl, expectedUrl, confidence, clicks } = old;
  const reason = expectedUrl === url ? 'by the plan' : `suggested with ${confidence ?? 'some'} confidence`;
  const facts = [finalUrl !== url && reason, `it ${describeVerdict(verdict, 1)}`, clicks && counted(clicks, 'click')];
  return `${old.url} ${finalUrl === url ? 'leads' : 'should lead'} here (${facts.filter(Boolean).join('; ')})`;
}

function describeAlternate({ hreflang, url, source, returned }: InspectedAlternate, oneWay: string): string {
  return `${url} (${[`hreflang ${hreflang}`, source === 'page' ? 'on the page' : 'in the sitemap', ...(returned ? [] : [oneWay])].join(', ')})`;
}

function describeSearch({ search = {}, oldUrl }: Inspection): Row[1] {
  const { clicks = oldUrl?.clicks, impressions, indexState, lastCrawled } = search;
  const counts = [
    clicks !== undefined && counted(clicks, 'click'),
    impressions !== undefined && counted(impressions, 'impression'),
  ];
  return [counts.filter(Boolean).join(', '), indexState, lastCrawled && `last crawled ${lastCrawled}`];
}

function describeCrawls({ crawls }: Inspection): string | undefined {
  if (!crawls) return undefined;
  const { from, to, count, last, status } = crawls;
  const latest = last === undefined ? '' : `; the last got ${status ?? ''}, ${describeTime(last)}`;
  return `${counted(count, 'request')} by Googlebot in the logs of ${from.slice(0, 10)} to ${to.slice(0, 10)}${latest}`;
}
