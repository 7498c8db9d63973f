import type { Result } from '../../model/result.js';
import { RANDOM_SHARE } from '../../model/rotation.js';
import { capitalize, counted, formatNumber } from '../../model/wording.js';
import { type Content, type Markup, markup } from '../markup.js';
import { percent } from '../percent.js';
import { describePageShare, verdictWord } from '../summary.js';
import { describeTotals } from '../totals.js';
import type { Context } from './context.js';
import { ROOM } from './data/pack.js';
import { bullets, short, type Tone } from './parts.js';
import { figures } from './views/figures.js';

const VERDICTS = { pass: ['good', '✓'], fail: ['error', '✕'], incomplete: ['warning', '?'] } as const;
export const KINDS = { lint: 'Sitemap check', audit: 'Sitemap audit', diff: 'Sitemap comparison' } as const;

/** The first site, else the first target. */
export function siteTitle({ sites, targets }: Result): string {
  const [site] = sites;
  const name = site ? site.baseUrl.replace(/^https?:\/\/|\/$/g, '') : (targets[0] ?? 'Sitemaps');
  return short(sites.length > 1 ? `${name} and ${counted(sites.length - 1, 'more site')}` : name);
}

export function masthead(result: Result): Markup {
  const { tone, mark, word } = describeVerdict(result);
  const date = new Date(result.now).toLocaleString('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });
  const hosts = (result.hosting ?? []).slice(0, 5).map(({ folder, hosts }) => {
    const sentence = `The folder ${folder} was checked as ${hosts.join(' and as ')} would serve it`;
    return markup`<p class="when">${short(sentence)}</p>`;
  });
  return markup`<header><div class="page masthead">
<div><p class="eyebrow">${KINDS[result.command]}</p><h1>${siteTitle(result)}</h1>
<p class="when"><time datetime="${result.now}">${date} UTC</time></p>${hosts}</div>
<div class="verdict ${tone}"><span class="mark" aria-hidden="true">${mark}</span>
<p><strong>${word}</strong> <span>${capitalize(describeTotals(result))}</span> <span>${describePageShare(result)}</span></p></div>
</div></header>`;
}

/** Only a pass of the whole site is green, since a reader takes green to mean that every page is sound. */
function describeVerdict(result: Result): { tone: Tone; mark: string; word: string } {
  const { verdict, command, coverage, pages } = result;
  const [tone, mark] = VERDICTS[verdict];
  const word = verdictWord(result);
  if (verdict !== 'pass' || command === 'diff') return { tone, mark, word };
  if (result.failOn && result.totals.errors > 0)
    return { tone: 'accent', mark: 'i', word: 'Passed, with known errors' };
  if (coverage.pagesChecked === 0) return { tone: 'muted', mark: 'i', word: 'Sitemaps passed, pages not checked' };
  if (coverage.pagesUnchecked === 0) return { tone, mark, word };
  return { tone: 'accent', mark, word: pages?.sample ? 'The sample passed' : 'The checked pages passed' };
}

export function overview(context: Context): Markup {
  const { result, table, selection, census } = context;
  const { totals, coverage, incomplete } = result;
  const pageTotals = {
    listed: totals.urls,
    checked: coverage.pagesChecked,
    where: `in ${counted(totals.sitemaps, 'sitemap')}`,
    byState: census?.site,
  };
  return markup`<div id="answer"></div><div id="totals">${figures(table, selection, pageTotals)}</div>
${incomplete.length > 0 && alert('warning', 'This run is incomplete', bullets(incomplete.slice(0, 20)))}${sampleNote(result)}${lackNote(context)}
<noscript>${alert('muted', 'Search, filters and downloads need JavaScript', markup`<p>Without it, each list shows its first rows.</p>`)}</noscript>`;
}

function sampleNote({ pages, coverage, totals, shard, findings, scope, rotation, since }: Result): Content {
  if (!pages?.sample) return false;
  const { size } = pages.sample;
  const companions = `their versions in other languages${scope?.recheck ? ' and the pages that failed before' : ''}`;
  const isRotated = rotation !== undefined && since !== undefined;
  const choice = isRotated
    ? `: first those that are new, modified or were faulty, then those that have gone longest unchecked, and ${percent(RANDOM_SHARE)} at random`
    : ' at random, spread over the sections of the site';
  const sentences = [
    `${formatNumber(size)} of the ${counted(totals.urls, 'listed page')} were picked${choice}.`,
    shard
      ? `This report covers share ${shard.index} of ${shard.count} of them.`
      : coverage.pagesChecked > size && `With ${companions}, ${counted(coverage.pagesChecked, 'page')} were opened.`,
    'Counts of page problems are of the opened pages only, so the site may have more.',
    findings.some(({ estimate }) => estimate) &&
      `A share marked ≈ is the estimate for the whole site, ${isRotated ? 'which allows for how each page was picked' : 'from the random picks alone'}.`,
  ];
  return alert(
    'accent',
    'Only a sample of the pages was checked',
    markup`<p>${sentences.filter(Boolean).join(' ')}</p>`,
  );
}

function lackNote({ table: { lacks, head }, details }: Context): Content {
  if (lacks.urls === 0 && lacks.findings === 0) return false;
  const missing = [
    lacks.findings > 0 && counted(lacks.findings, 'finding'),
    lacks.urls > 0 && (head.hasPageTable ? counted(lacks.urls, 'listed URL') : 'the table of all listed URLs'),
  ];
  const room = `A report stays under 10 MB, and holds at most ${formatNumber(ROOM.rows)} findings and ${formatNumber(ROOM.otherUrls)} URLs without one. The formats csv and pages have no such limit.`;
  const why = details
    ? [details.whyNoPages, (head.hasPageTable || lacks.findings > 0) && room].filter(Boolean).join(' ')
    : 'It was made from a JSON result, which keeps only examples. A report made by the run itself, or from its run file, has them all.';
  return alert(
    'muted',
    'This file does not hold every URL',
    markup`<p>Its totals are complete, but it lacks ${missing.filter(Boolean).join(' and ')}. A URL that you do not find here may still have a problem. ${why}</p>`,
  );
}

function alert(tone: Tone, title: string, body: Content): Markup {
  return markup`<div class="alert ${tone}"><h2>${title}</h2>${body}</div>`;
}
