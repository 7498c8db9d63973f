import { sum } from '../../model/counter.js';
import type { Changes } from '../../model/changes.js';
import type { OldUrlSummary } from '../../model/old-url.js';
import { counted, formatNumber } from '../../model/wording.js';
import { type Content, markup } from '../markup.js';
import { countVerdicts, describeVerdict, VERDICT_TONES } from '../old-urls.js';
import { changesLine } from '../summary.js';
import { type Context, listBlock } from './context.js';
import { card, hashOf, hashOfList, linkedCell, longTable, numberCell, readable, type Section } from './parts.js';

export function changesSection(context: Context): Section | undefined {
  const { changes, oldUrls } = context.result;
  const old = oldUrls && oldUrlBlocks(context, oldUrls);
  if (!changes && !old) return undefined;
  const subheading = old && markup`<h3 class="part">The sitemaps</h3>`;
  return {
    id: 'changes',
    title: old ? 'Changes, and what became of the old URLs' : 'Changes to the sitemaps',
    tab: 'Changes',
    lead: changes && `${changesLine(changes)}.`,
    body: [old, changes && [subheading, sitemapBlocks(context, changes)]],
  };
}

function sitemapBlocks(context: Context, changes: Changes): Content {
  const { result, wording, lists, details } = context;
  const kinds = ['added', 'removed', 'modified'] as const;
  const rows = changes.sections.map(({ section, before, ...counts }) => {
    // A report from a JSON result has only some examples of the changed URLs.
    const cells = kinds.map((change) =>
      details ? linkedCell(counts[change], hashOf('urls', { section, change })) : numberCell(counts[change]),
    );
    return markup`<tr><th scope="row">${readable(wording.origin, section)}</th>${numberCell(before)}${cells}</tr>`;
  });
  const blocks = (['removed', 'moved', 'added', 'modified'] as const).map((kind) =>
    listBlock(context, lists.history[kind], { open: result.command === 'diff' }),
  );
  const headings = ['Section', '#Before', '#Added', '#Removed', '#Modified'];
  return [blocks, rows.length > 0 && markup`<div class="card">${longTable(headings, rows, 'section')}</div>`];
}

/** How many got each verdict, and a list for each. The gravest is open, if it needs work. */
function oldUrlBlocks(context: Context, summary: OldUrlSummary): Content {
  const counts = countVerdicts(summary).map(({ verdict, count }) => ({
    count,
    words: describeVerdict(verdict, count),
    tone: VERDICT_TONES[verdict],
    id: context.lists.ofVerdict.get(verdict) ?? -1,
  }));
  if (counts.length === 0) return false;
  const parts = counts.map(({ tone, count }) => markup`<i class="${tone}" style="flex:${count}"></i>`);
  const legend = counts.map(
    ({ tone, count, words, id }) =>
      markup`<a class="${tone}" href="${hashOfList(id)}"><b>${formatNumber(count)}</b> ${words}</a>`,
  );
  const linked = (words: string, change: string): Content =>
    context.details ? markup`<a href="${hashOf('urls', { change })}">${words}</a>` : words;
  const suggestions =
    summary.suggested > 0 &&
    markup`<p class="fact">A target is suggested for ${linked(`${formatNumber(summary.suggested)} of them`, 'suggested')}. <code>--format redirect-rules</code> writes the host's rules for those of high confidence.</p>`;
  const total = sum(counts, ({ count }) => count);
  return [
    card(
      linked(counted(total, 'old URL'), 'old'),
      markup`<span class="stack" aria-hidden="true">${parts}</span><p class="legend">${legend}</p>${suggestions}`,
    ),
    counts.map(({ id, tone }, at) =>
      listBlock(context, id, { open: at === 0 && (tone === 'error' || tone === 'warning') }),
    ),
  ];
}
