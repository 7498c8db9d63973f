import { Counter } from '../../model/counter.js';
import type { HreflangPair } from '../../model/result.js';
import { clip, counted, formatNumber } from '../../model/wording.js';
import { type Markup, markup } from '../markup.js';
import type { Context } from './context.js';
import { hashOf, type Section } from './parts.js';

const LOCALES = 40;
/** As many as a sheet of paper takes. Further ones go into another table. */
const COLUMNS = 15;

const pairKey = (from: string, to: string): string => `${from}\n${to}`.toLowerCase();

export function hreflangSection(context: Context): Section | undefined {
  const { hreflang } = context.result;
  if (hreflang.length === 0) return undefined;
  const sources = chooseLocales(hreflang, 'from');
  const targets = chooseLocales(hreflang, 'to');
  const pairs = new Map(hreflang.map((pair) => [pairKey(pair.from, pair.to), pair]));
  const broken = countBroken(context);
  const left = hreflang.filter(({ from, to }) => !sources.includes(from) || !targets.includes(to)).length;
  const name = (locale: string): string => clip(locale, 20) || 'none';
  const codes = new Set(context.table.head.parts.map(({ code }) => code));
  const matrix = (columns: string[]): Markup => {
    const rows = sources.map((from) => {
      const cells = columns.map((to) => cell(pairs.get(pairKey(from, to)), broken?.get(pairKey(from, to)), codes));
      return markup`<tr><th scope="row">${name(from)}</th>${cells}</tr>`;
    });
    return markup`<div class="scroll" tabindex="0" role="group" aria-label="Links to ${name(columns[0] ?? '')} and on"><table class="matrix${columns.length > 6 && ' dense'}">
<thead><tr><th scope="col">From ↓ to →</th>${columns.map((to) => markup`<th scope="col">${name(to)}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>`;
  };
  const width = Math.ceil(targets.length / Math.ceil(targets.length / COLUMNS));
  const tables = targets.flatMap((_, at) => (at % width === 0 ? matrix(targets.slice(at, at + width)) : []));
  return {
    id: 'hreflang',
    title: 'Links between languages',
    tab: 'Languages',
    lead: 'How many pages in each language (rows) name a version in each other (columns). A cell with a problem leads to its findings.',
    body: markup`<div class="card padded">${tables}
<p class="legend"><span class="good">All link back</span> <span class="error">Some lead to an unlisted page (missing), or get no link back (one-way)</span> ${Boolean(broken?.size) && markup`<span class="warning">Some lead to a page that is broken, redirected or not indexable (faulty)</span>`} <span class="muted">Unchecked: the other side was not read</span></p>
${!broken && markup`<p><small>Links that lead to a broken page are not marked here. They are under Findings.</small></p>`}
${left > 0 && markup`<p><small>Not shown: ${counted(left, 'pair')} of languages with fewer faults and links.</small></p>`}</div>`,
  };
}

/** By pair, the links to a page that cannot be indexed. Undefined when the file does not hold them all. */
function countBroken({ table, selection }: Context): Counter | undefined {
  const { lists, parts, words, entries } = table.head;
  const counts = new Counter();
  for (const [id, { check, parent = -1 }] of lists.entries()) {
    // A link to an unlisted page is already counted as missing.
    if (check !== 'hreflang/target-broken' || lists[parent]?.check === 'hreflang/target-missing') continue;
    if (table.missingFrom(id) > 0 || !table.head.hasPageTable) return undefined;
    for (const entry of selection.entries[id] ?? []) {
      const from = parts[table.partOf(table.pageOf[entry] ?? 0)]?.code ?? '';
      counts.add(pairKey(from, words[entries.locale[entry] ?? 0] ?? ''));
    }
  }
  return counts;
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

/** `codes` are those that the report can filter by. */
function cell(pair: HreflangPair | undefined, broken = 0, codes: ReadonlySet<string>): Markup {
  if (!pair) return markup`<td>–</td>`;
  const { from, to, links, missing, oneWay, unchecked } = pair;
  // Of the links that only a page names, those to a faulty page are among the missing.
  const faulty = Math.min(broken, links - missing);
  const tone = missing + oneWay > 0 ? 'error' : faulty > 0 ? 'warning' : unchecked > 0 ? 'muted' : 'good';
  const remarks = Object.entries({ missing, 'one-way': oneWay, faulty, unchecked }).map(
    ([label, count]) => count > 0 && markup` <small>${formatNumber(count)} ${label}</small>`,
  );
  const content = markup`<b>${formatNumber(links)}</b>${remarks}`;
  if (missing + oneWay + faulty === 0) return markup`<td class="${tone}">${content}</td>`;
  const locale = codes.has(from.toLowerCase()) ? from.toLowerCase() : undefined;
  return markup`<td class="${tone}"><a href="${hashOf('findings', { locale, target: to.toLowerCase() })}">${content}</a></td>`;
}
