import { csvHeader, csvRow } from '../../csv.js';
import { OLD_URL_COLUMNS, oldUrlRow } from '../../old-url-csv.js';
import { printable } from '../../terminal.js';
import type { List } from '../data/format.js';
import { splitFields } from '../data/old-url-fields.js';
import type { UrlTable } from '../data/url-table.js';
import { STATE_NAMES } from '../views/states.js';

// prettier-ignore
const ENTRY_COLUMNS = [
  'url', 'status', 'language', 'check', 'severity', 'reason', 'message', 'sitemap', 'line', 'since', 'clicks',
] as const;
// prettier-ignore
const PAGE_COLUMNS = [
  'url', 'state', 'status', 'language', 'sitemaps', 'lastmod', 'checks', 'side_effects', 'clicks', 'index_state',
  'last_crawled', 'crawls',
] as const;

export function entriesCsv(table: UrlTable, { verdict }: List, entries: readonly number[]): string[] {
  if (verdict)
    return [csvHeader(OLD_URL_COLUMNS, true), ...entries.map((at) => oldUrlRow(splitFields(table.entry(at), verdict)))];
  const rows = entries.map((at) => {
    const { list, page, file, ...entry } = table.entry(at);
    const { url, status, clicks, part } = page;
    const { check, severity, reason = list.title } = list;
    const values = { url, status, clicks, language: part?.label, check, severity, reason, sitemap: file?.location };
    return csvRow(ENTRY_COLUMNS, { ...entry, ...values });
  });
  return [csvHeader(ENTRY_COLUMNS, true), ...rows];
}

export function pagesCsv(table: UrlTable, pages: readonly number[]): string[] {
  const rows = pages.map((row) => {
    const page = table.page(row);
    const lists = table.entriesOf(row).map((entry) => table.listOf(entry));
    const checksOf = (wanted: string): string =>
      [...new Set(lists.flatMap(({ kind, check }) => (kind === wanted ? check : [])))].join(' ');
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

export async function copyUrls(table: UrlTable, pages: readonly number[], button: HTMLElement): Promise<void> {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(pages.map((row) => `${printable(table.pages.url[row] ?? '')}\n`).join(''));
    button.textContent = 'Copied';
  } catch {
    button.textContent = 'The browser refused. Use the CSV';
  }
  setTimeout(() => (button.textContent = label), 3000);
}
