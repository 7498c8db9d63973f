import { csvHeader, csvRow } from '../../csv.js';
import { OLD_URL_COLUMNS, oldUrlRow } from '../../old-url-csv.js';
import { printable } from '../../terminal.js';
import type { List } from '../data/format.js';
import { findFaultsNaming } from '../data/mentions.js';
import { type FilteredRows, urlsOf } from '../data/selection.js';
import type { UrlTable } from '../data/url-table.js';
import { STATE_NAMES } from '../views/states.js';

// prettier-ignore
const ENTRY_COLUMNS = [
  'url', 'status', 'language', 'check', 'severity', 'reason', 'message', 'sitemap', 'line', 'since', 'clicks', 'fix',
] as const;
// prettier-ignore
const PAGE_COLUMNS = [
  'url', 'state', 'status', 'language', 'sitemaps', 'lastmod', 'checks', 'side_effects', 'clicks', 'index_state',
  'last_crawled', 'crawls', 'named_by', 'fix', 'change', 'old_url_verdict', 'final_url', 'suggested_url',
] as const;

export function entriesCsv(table: UrlTable, { verdict }: List, entries: readonly number[]): string[] {
  if (verdict)
    return [csvHeader(OLD_URL_COLUMNS, true), ...entries.flatMap((at) => table.oldUrl(at) ?? []).map(oldUrlRow)];
  const rows = entries.flatMap((at) => {
    const { list, page, url, file, earlier, ...entry } = table.entry(at);
    const { check, severity, reason = list.title } = earlier ?? list;
    const values = { ...entry, check, severity, reason, sitemap: file?.location };
    const lost = table.lostPages.get(at)?.map((row) => table.page(row));
    return (lost?.length ? lost : [{ ...page, url }]).map((one) =>
      csvRow(ENTRY_COLUMNS, {
        ...values,
        url: one.url,
        status: one.status,
        clicks: one.clicks,
        language: one.part?.label,
      }),
    );
  });
  return [csvHeader(ENTRY_COLUMNS, true), ...rows];
}

export function pagesCsv(table: UrlTable, pages: readonly number[]): string[] {
  const joined = (values: (string | undefined)[]): string => [...new Set(values)].filter(Boolean).join(' ');
  const rows = pages.map((row) => {
    const page = table.page(row);
    const entries = table.allEntriesOf(row);
    const lists = entries.map((entry) => table.listOf(entry));
    const checksOf = (wanted: string): string => joined(lists.map(({ kind, check }) => (kind === wanted ? check : '')));
    const [old] = entries.flatMap((entry) => table.oldUrl(entry) ?? []);
    return csvRow(PAGE_COLUMNS, {
      ...page,
      state: STATE_NAMES[page.state],
      language: page.part?.label,
      sitemaps: page.files.map(({ location }) => location).join(' '),
      // An empty cell would pass for a sound URL.
      checks: checksOf('cause') || (table.lacks.findings > 0 ? 'unknown' : ''),
      side_effects: checksOf('effect'),
      index_state: page.indexState,
      last_crawled: page.lastCrawled,
      named_by: joined(findFaultsNaming(table, page.url).map((entry) => table.listOf(entry).check)),
      fix: joined(entries.map((entry) => table.listOf(entry).fixes && table.entry(entry).fix)),
      change: joined(lists.map(({ change }) => change)),
      old_url_verdict: old?.verdict,
      final_url: old?.finalUrl,
      suggested_url: old?.suggestedUrl,
    });
  });
  return [csvHeader(PAGE_COLUMNS, true), ...rows];
}

/** `words` make the file's name. */
export function download(lines: string[], words: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([lines.join('')], { type: 'text/csv' }));
  link.download = `${(words.toLowerCase().match(/[a-z\d]+/g) ?? []).join('-').slice(0, 100)}.csv`;
  link.click();
  // The browser reads it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies the URLs of the list with this number, or without one those of the table of URLs. */
export async function copyRows(
  table: UrlTable,
  selection: FilteredRows,
  list: number,
  button: HTMLElement,
): Promise<void> {
  const entries = selection.entries[list];
  const urls = entries ? urlsOf(table, entries) : selection.pages.map((row) => table.pages.url[row] ?? '');
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(urls.map((url) => `${printable(url)}\n`).join(''));
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'The browser refused. Use the CSV';
  }
  setTimeout(() => (button.textContent = label), 3000);
}
