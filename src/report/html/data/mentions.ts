import { isOwnFault } from './format.js';
import { asHref } from './spelling.js';
import type { UrlTable } from './url-table.js';

/** By URL, the faults that name it. Every table of URLs needs this, so it is made once. */
const FAULTS_BY_LINK = new WeakMap<UrlTable, Map<string, number[]>>();

/** The other end of a link: the faults of other pages that name this URL as alternate, canonical or redirect target. */
export function findFaultsNaming(table: UrlTable, url: string): number[] {
  let index = FAULTS_BY_LINK.get(table);
  if (!index) FAULTS_BY_LINK.set(table, (index = indexFaults(table)));
  return formsOf(url)
    .flatMap((form) => index.get(form) ?? [])
    .filter((entry) => table.pages.url[table.pageOf[entry] ?? 0] !== url);
}

/** Those, and also the side effects, the faults of whole files and the old URLs that name it. It reads every entry. */
export function findAllNaming(table: UrlTable, url: string): number[] {
  const forms = formsOf(url);
  const entries = findFaultsNaming(table, url);
  table.pageOf.forEach((page, entry) => {
    // What an earlier run found would only crowd out what is wrong now.
    if (table.head.entries.earlierKind[entry] !== -1 || isFaultOfPage(table, entry)) return;
    if (table.linksOf(entry).some((link) => forms.includes(link)) && table.pages.url[page] !== url) entries.push(entry);
  });
  return entries;
}

/** A message may have a URL percent-encoded where its sitemap has not. */
function formsOf(url: string): string[] {
  return [...new Set([url, asHref(url)])];
}

function isFaultOfPage(table: UrlTable, entry: number): boolean {
  return isOwnFault(table.listOf(entry)) && table.pages.url[table.pageOf[entry] ?? 0] !== '';
}

function indexFaults(table: UrlTable): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const entry of table.pageOf.keys()) {
    for (const link of isFaultOfPage(table, entry) ? table.linksOf(entry) : []) {
      const entries = index.get(link);
      if (!entries) index.set(link, [entry]);
      else if (entries.at(-1) !== entry) entries.push(entry);
    }
  }
  return index;
}
