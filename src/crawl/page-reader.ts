import type { PageWith } from '../facts/named.js';
import { type FactRequest, readPage } from '../facts/read-page.js';
import { messageOf, printStackIfDebugging } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import type { UncheckedPage } from '../model/page.js';
import type { Served } from '../model/served.js';
import { createBodyReader } from '../site/folder.js';
import { type Route, UrlMap } from '../site/url-map.js';

/** What holds for every page of a run. Plain data, so that it can be sent to a thread. */
export interface ReaderSettings extends Pick<FactRequest, 'now' | 'notFoundPhrases' | 'staging'> {
  routes: readonly Route[];
}

export interface PageTask extends Pick<FactRequest, 'facts' | 'errorPages' | 'isBrief'> {
  served: Served;
  /** The body is still in the file at `served.path`, for whichever thread gets the task. */
  isOnDisk?: boolean;
}

/** What came of asking for a URL, with the named facts that were wanted of it. */
export type FullVisit = (PageWith | UncheckedPage) & {
  /** Only its first bytes were seen. */
  isPeek?: true;
  /** Its `appFrame` was set before its scripts ran. */
  wasAppFrame?: true;
};

export type PageReader = (task: PageTask) => FullVisit;

/** The main thread and the others all read pages with this. */
export function createPageReader({ now, notFoundPhrases, staging, routes }: ReaderSettings): PageReader {
  const map = new UrlMap();
  map.routes.push(...routes);
  const addBody = createBodyReader(LIMITS.pageBytes);
  return (task) => {
    const { facts, errorPages, isBrief } = task;
    const { url } = task.served;
    const served = task.isOnDisk ? addBody(task.served) : task.served;
    if ('code' in served) return { url, code: served.code, reason: served.reason };
    const isMapped = !served.inFolder && map.routeOf(url) !== undefined;
    const toPublic = isMapped ? (href: string): string => map.toPublic(href, url) : undefined;
    try {
      return readPage(served, { now, notFoundPhrases, staging, facts, errorPages, isBrief, toPublic });
    } catch (error) {
      printStackIfDebugging(error);
      // One odd page must not end an audit of thousands.
      return { url, code: 'unreadable', reason: 'its answer could not be read', error: messageOf(error) };
    }
  };
}
