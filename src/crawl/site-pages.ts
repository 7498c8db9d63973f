import type { NamedFact } from '../facts/named.js';
import { readClock } from '../model/clock.js';
import { judgeErrorPath } from '../model/error-page.js';
import { UsageError } from '../model/errors.js';
import { maskUrl } from '../model/masked-url.js';
import { redirectOf, type Visit } from '../model/page.js';
import { fetchRedirects } from '../model/redirects.js';
import { withoutSessionId } from '../model/session-id.js';
import { folderOf, parseAddress } from '../model/url.js';
import { formatNumber, quote } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import { optionsFor } from '../options/taken.js';
import type { AuditOptions } from '../options/types.js';
import { openSiteAccess } from '../site/access.js';
import { accessSettings } from '../site/settings.js';
import { createContact } from '../site/targets.js';
import { isUnderPrefix, originOf } from '../site/url-map.js';
import { Fetcher } from './fetcher.js';
import { pagesInFolder } from './folder-walk.js';
import { LinkWalk } from './link-walk.js';
import type { FullVisit } from './page-reader.js';
import { Visitor } from './visitor.js';

/** Every HTML page of a built folder, with its content. Error pages are left out. */
export async function* readFolderPages(
  folder: string,
  baseUrl: string,
  options: AuditOptions,
): AsyncGenerator<FullVisit> {
  const base = normalUrl(baseUrl).replace(/\/?$/, '/');
  const fetcher = createFetcher(folder, options, false);
  fetcher.visitor.access.web.mount(base, folder);
  try {
    yield* pagesInFolder(fetcher, folder, base);
    options.signal?.throwIfAborted();
  } finally {
    await fetcher.close();
  }
}

/**
 * Every page that links lead to from `start`, within its folder, with its content. Error pages are left out.
 * Throws when there are more than `maxPages`, since a part of a site must not pass for the whole. `onGap` is
 * told of links that were passed over.
 */
export async function* readSitePages(
  start: string,
  options: AuditOptions,
  onGap?: (gap: string) => void,
): AsyncGenerator<FullVisit> {
  const { maxPages = DEFAULTS.maxPages } = options;
  const fetcher = createFetcher(start, options, true);
  const first = fetcher.visitor.access.web.toPublic(normalUrl(maskUrl(start)));
  let base = /\.\w+$|\/$|\?/.test(first) ? folderOf(first) : `${first}/`;
  // A visitor without cookies gets a new session on every page, so links that keep theirs would never end.
  const walk = new LinkWalk(fetcher, (url) => isUnderPrefix(url, base), maxPages - 1, withoutSessionId);
  try {
    // A site may redirect to `https` or `www` first.
    const landing = await findLanding(fetcher, first);
    base = originOf(landing) + base.slice(originOf(base).length);
    fetcher.visitor.invented.inventIn([base]);
    for await (const visit of walk.from([landing])) {
      if (walk.cutShort) {
        throw new UsageError(`${base} links to more than ${formatNumber(maxPages)} pages. Raise --max-pages.`);
      }
      if (!judgeErrorPath(visit.url, base)) yield visit;
    }
    if (walk.gap) onGap?.(walk.gap);
    options.signal?.throwIfAborted();
  } finally {
    walk.close();
    await fetcher.close();
    await fetcher.visitor.access.web.close();
  }
}

async function findLanding(fetcher: Fetcher, start: string): Promise<string> {
  const visit = async (url: string): Promise<Visit | undefined> => {
    await fetcher.fetch([url]);
    return fetcher.log.get(url);
  };
  const { hops } = await fetchRedirects(start, await visit(start), redirectOf, visit);
  return hops.at(-1) ?? start;
}

function createFetcher(target: string, options: AuditOptions, overHttp: boolean): Fetcher {
  const access = openSiteAccess(
    createContact(target, { offline: !overHttp }),
    accessSettings(optionsFor('generate', options)),
  );
  const facts: NamedFact[] = overHttp ? ['content', 'anchors'] : ['content'];
  const settings = { now: readClock(options), factsOf: () => facts, jobs: options.jobs };
  return new Fetcher(new Visitor(access, settings), options);
}

function normalUrl(text: string): string {
  const address = parseAddress(text);
  if (!address) throw new UsageError(`${quote(text)} is not a URL. Write it as https://www.shop.example/.`);
  return address.href;
}
