import type { Severity } from '../../../model/finding.js';
import { isOwnError, type List, LISTED_STATES, type State } from './format.js';
import { isInSection } from './losses.js';
import type { UrlTable } from './url-table.js';

/** What the address of a report can ask for. All that are set must hold. */
export interface Filter {
  query?: string;
  locale?: string;
  sitemap?: string;
  /** A `State`, or `listed` or `checked`, which each stand for several. */
  state?: string;
  severity?: string;
  since?: string;
  check?: string;
  /** The hreflang code that a link leads to. With it, `locale` is only the language that the link comes from. */
  target?: string;
  /** A section such as `https://shop.example/help/*`, or a whole site. */
  section?: string;
  /** A key of `CHANGES`. */
  change?: string;
  // The rest choose among the listed URLs only.
  /** `yes`, for those with an error of their own. */
  faulty?: string;
  status?: string;
  /** `clicked`, `crawled` or `uncrawled`. */
  google?: string;
  indexState?: string;
}

// prettier-ignore
export const FILTER_KEYS: readonly (keyof Filter)[] = [
  'query', 'locale', 'sitemap', 'state', 'severity', 'since', 'check', 'target', 'section', 'change', 'faulty', 'status',
  'google', 'indexState',
];

/** The checks whose findings are about one link from one language to another. */
const LINK_CHECKS = ['hreflang/target-missing', 'hreflang/return-link', 'hreflang/target-broken'];

const CHANGES = new Map<string, (table: UrlTable, entry: number) => boolean>([
  ['added', (table, entry) => table.listOf(entry).change === 'added'],
  ['modified', (table, entry) => table.listOf(entry).change === 'modified'],
  ['removed', (table, entry) => ['removed', 'moved'].includes(table.listOf(entry).change ?? '')],
  ['lost', (table, entry) => table.listOf(entry).change === 'removed'],
  ['old', (table, entry) => table.listOf(entry).verdict !== undefined],
  ['suggested', (table, entry) => table.oldUrl(entry)?.suggestedUrl !== undefined],
]);

/** Whether the filter's level and check fit those of a list, or of one finding. */
export function admits({ severity, check, target }: Filter, found: { severity?: Severity; check?: string }): boolean {
  return (
    (!severity || found.severity === severity) &&
    (!check || found.check === check) &&
    (!target || LINK_CHECKS.includes(found.check ?? ''))
  );
}

/** Tells whether a page fits the filter, apart from its query, language and sitemap, which findings can fit too. */
export function createPageTest(table: UrlTable, filter: Filter): (row: number) => boolean {
  const { pages, head } = table;
  const { state, section, change, faulty, status, google, indexState } = filter;
  const isIn = (states: readonly State[]) => (row: number) => states.includes(table.stateOf(row));
  const hasList = (row: number, test: (list: List) => boolean): boolean =>
    table.entriesOf(row).some((entry) => test(table.listOf(entry)));
  const tests: ((row: number) => boolean)[] = [];
  if (state) tests.push(isIn(listStates(state)));
  if (section) tests.push((row) => isInSection(pages.url[row] ?? '', section));
  if (change) tests.push((row) => table.entriesOf(row).some((entry) => CHANGES.get(change)?.(table, entry)));
  if (faulty ?? status ?? google ?? indexState) tests.push(isIn(LISTED_STATES));
  if (faulty) tests.push((row) => hasList(row, isOwnError));
  if (status) tests.push((row) => pages.status[row] === Number(status));
  if (google === 'clicked') tests.push((row) => (pages.clicks[row] ?? 0) > 0);
  if (google === 'crawled') tests.push((row) => (pages.crawls[row] ?? 0) > 0);
  if (google === 'uncrawled') tests.push((row) => pages.crawls[row] === 0);
  if (indexState) tests.push((row) => head.words[pages.indexState[row] ?? 0] === indexState);
  const fits = new Uint8Array(pages.url.length).fill(1);
  for (const test of tests) for (const row of fits.keys()) if (fits[row] && !test(row)) fits[row] = 0;
  return (row) => fits[row] === 1;
}

function listStates(choice: string): readonly State[] {
  if (choice === 'listed') return LISTED_STATES;
  return choice === 'checked' ? LISTED_STATES.filter((state) => state !== 'unchecked') : [choice as State];
}
