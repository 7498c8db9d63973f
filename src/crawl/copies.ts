import type { PageContext } from '../checks/context.js';
import { looksMissing } from '../model/error-page.js';
import { isIndexable, isPage, type Page } from '../model/page.js';
import { Column } from '../store/column.js';
import { UrlIndex } from '../store/url-list.js';
import type { UrlStore } from '../store/url-store.js';
import type { FetchedPages } from './fetched-pages.js';
import type { CrawlPlan } from './plan.js';

/** Counts the indexable listed pages that show the same. */
export function countCopies(
  store: UrlStore,
  plan: CrawlPlan,
  fetched: FetchedPages,
): (page: Page) => PageContext['copies'] {
  // From a `textDigest` to the id of the first listing that has it, and by that id how many do.
  const [firsts, counts] = [new UrlIndex(), new Column(Int32Array)];
  for (const { id, href } of plan.listings()) {
    const page = fetched.visitOf(href);
    if (!isPage(page) || !page.textDigest || !isIndexable(page) || looksMissing(page)) continue;
    firsts.add(page.textDigest, id);
    const first = firsts.get(page.textDigest);
    counts.set(first, counts.get(first) + 1);
  }
  return ({ textDigest = '' }) => {
    const first = firsts.get(textDigest);
    return first < 0 ? undefined : { count: counts.get(first), first: () => store.get(first).href };
  };
}
