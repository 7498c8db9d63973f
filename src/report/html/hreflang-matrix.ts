import { Counter } from '../../model/counter.js';
import type { HreflangPair } from '../../model/result.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import { type Content, type Markup, markup } from '../markup.js';
import type { Context } from './context.js';
import { hashOf, type Section } from './parts.js';

const LOCALES = 40;
/** As many as a sheet of paper takes. Further ones go into another table. */
const COLUMNS = 15;
/** The most columns that fit on a phone and on a tablet. There, the style sheet shows a wider table as lists. */
const FITTING_COLUMNS = [3, 11];

/** What can be wrong with a link, and the check that reports it. */
const CHECKS = {
  missing: 'hreflang/target-missing',
  'one-way': 'hreflang/return-link',
  faulty: 'hreflang/target-broken',
} as const;
type Fault = keyof typeof CHECKS;

interface Cell {
  /** One for each kind of problem that it has, the gravest first. A cell without a problem is `good`. */
  tones: string[];
  content: Content;
}

/** How many findings the file holds, by `keyOf`. */
interface Tally {
  /** By pair and check. */
  rows: Counter;
  /** By pair: the links to a listed page that cannot be indexed. Undefined when the file does not hold them all. */
  faulty: Counter | undefined;
}

const keyOf = (...parts: string[]): string => parts.join('\n').toLowerCase();
const nameOf = (locale: string): string => clip(locale, 20) || 'none';

export function hreflangSection(context: Context): Section | undefined {
  const { hreflang } = context.result;
  if (hreflang.length === 0) return undefined;
  const [sources, targets] = [chooseLocales(hreflang, 'from'), chooseLocales(hreflang, 'to')];
  const shown = hreflang.filter(({ from, to }) => sources.includes(from) && targets.includes(to));
  const tally = tallyFindings(context);
  const codes = new Set(context.table.head.parts.map(({ code }) => code));
  const cells = new Map(shown.map((pair) => [keyOf(pair.from, pair.to), describePair(pair, tally, codes)]));
  const width = Math.ceil(targets.length / Math.ceil(targets.length / COLUMNS));
  const tables = targets.flatMap((_, at) => (at % width ? [] : matrix(sources, targets.slice(at, at + width), cells)));
  const left = hreflang.length - shown.length;
  return {
    id: 'hreflang',
    title: 'Links between languages',
    tab: 'Languages',
    lead: 'How many pages in each language name a version in each other language (hreflang). Each problem leads to its findings.',
    body: markup`<div class="card padded">${tables}${legend([...cells.values()])}
${!tally.faulty && markup`<p><small>Links that lead to a broken page are not marked here. They are under Findings.</small></p>`}
${left > 0 && markup`<p><small>Not shown: ${counted(left, 'pair')} of languages with fewer faults and links.</small></p>`}</div>`,
  };
}

function matrix(sources: string[], targets: string[], cells: ReadonlyMap<string, Cell>): Markup {
  const rows = sources.map((from) => {
    const row = targets.map((to) => {
      const cell = cells.get(keyOf(from, to));
      if (!cell) return markup`<td class="none">–</td>`;
      const [tone] = cell.tones;
      return markup`<td class="${tone}"${tone !== 'good' && markup` data-to="${nameOf(to)}"`}>${cell.content}</td>`;
    });
    // Shown only in a list, where it stands for the sound cells.
    const sound = targets.filter((to) => cells.get(keyOf(from, to))?.tones.includes('good')).length;
    const rest = sound > 0 && markup` class="good" data-rest="${counted(sound, 'language')} fine"`;
    return markup`<tr${rest}><th scope="row">${nameOf(from)}</th>${row}</tr>`;
  });
  const widths = FITTING_COLUMNS.map((most) => targets.length > most && ` over-${most}`);
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="Links to ${nameOf(targets[0] ?? '')} and on"><table class="matrix${widths}">
<thead><tr><th scope="col">From&nbsp;↓ to&nbsp;→</th>${targets.map((to) => markup`<th scope="col">${nameOf(to)}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

/** Explains only the colours that occur. */
function legend(cells: readonly Cell[]): Markup {
  const meanings = {
    good: 'Fine: every page links back',
    error: 'Missing: the other page is in no sitemap. One-way: it does not link back',
    warning: 'Faulty: the other page is broken, redirected or not indexable',
    muted: "Not read: the other page's sitemaps were not read",
  };
  const items = Object.entries(meanings).map(
    ([tone, meaning]) =>
      cells.some((cell) => cell.tones.includes(tone)) && markup`<span class="${tone}">${meaning}</span> `,
  );
  return markup`<p class="legend">${items}</p>`;
}

function tallyFindings({ table, selection }: Context): Tally {
  const { lists, parts, words, entries, hasPageTable } = table.head;
  const [rows, faulty] = [new Counter(), new Counter()];
  let isWhole = true;
  for (const [id, { kind, check = '', parent = -1 }] of lists.entries()) {
    if (kind === 'history' || !Object.values<string>(CHECKS).includes(check)) continue;
    // A link to an unlisted page is already counted as missing.
    const isFaulty = check === CHECKS.faulty && lists[parent]?.check !== CHECKS.missing;
    if (isFaulty && (table.missingFrom(id) > 0 || !hasPageTable)) isWhole = false;
    for (const entry of selection.entries[id] ?? []) {
      const from = parts[table.partOf(table.pageOf[entry] ?? 0)]?.code ?? '';
      const to = words[entries.locale[entry] ?? 0] ?? '';
      rows.add(keyOf(from, to, check));
      if (isFaulty) faulty.add(keyOf(from, to));
    }
  }
  return { rows, faulty: isWhole ? faulty : undefined };
}

/** The locales on one side, alphabetically. If there are too many, those with the most faults and then the most links. */
function chooseLocales(pairs: HreflangPair[], side: 'from' | 'to'): string[] {
  const weights = new Counter();
  for (const pair of pairs) weights.add(pair[side], (pair.missing + pair.oneWay) * 1e9 + pair.links);
  return weights
    .ranked()
    .slice(0, LOCALES)
    .map(([locale]) => locale)
    .sort();
}

/** `codes` are the languages that the report can filter by. */
function describePair(pair: HreflangPair, tally: Tally, codes: ReadonlySet<string>): Cell {
  const { from, to, links, missing, oneWay, unchecked } = pair;
  // Of the links that only a page names, those to a faulty page are among the missing.
  const faulty = Math.min(tally.faulty?.get(keyOf(from, to)) ?? 0, links - missing);
  const remark = (fault: Fault, count: number): Content => {
    if (count === 0) return false;
    const [check, number] = [CHECKS[fault], formatNumber(count)];
    const locale = codes.has(from.toLowerCase()) ? from.toLowerCase() : undefined;
    const rows = tally.rows.get(keyOf(from, to, check));
    if (locale && rows === 0) return markup` <small>${number} ${fault}</small>`;
    const hash = hashOf('findings', { locale, target: to.toLowerCase(), check });
    // A linked number promises that many rows, and a baseline, for one, leaves fewer.
    return locale && rows === count
      ? markup` <small><a href="${hash}">${number} ${fault}</a></small>`
      : markup` <small>${number} <a href="${hash}">${fault}</a></small>`;
  };
  const counts = { error: missing + oneWay, warning: faulty, muted: unchecked };
  const tones = Object.entries(counts).flatMap(([tone, count]) => (count > 0 ? tone : []));
  return {
    tones: tones.length > 0 ? tones : ['good'],
    content: markup`<b>${formatNumber(links)}</b>${remark('missing', missing)}${remark('one-way', oneWay)}${remark('faulty', faulty)}${
      unchecked > 0 && markup` <small>${formatNumber(unchecked)} not read</small>`
    }`,
  };
}
