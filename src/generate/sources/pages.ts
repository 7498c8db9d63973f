import { join } from 'node:path';
import { chooseDocuments } from '../../crawl/documents.js';
import { ScriptNotes } from '../../crawl/script-notes.js';
import { readFolderPages, readSitePages, type SiteVisit } from '../../crawl/site-pages.js';
import { isErrorPage } from '../../model/error-page.js';
import { UsageError } from '../../model/errors.js';
import { pageChooser } from '../../model/glob.js';
import type { SkipReason } from '../../model/generate-result.js';
import { isLive, isPage, isXDefault } from '../../model/page.js';
import { EFFECT_OF } from '../../model/unchecked.js';
import { parseAddress } from '../../model/url.js';
import { batched, type Item } from '../../records/batch.js';
import { bareHostOf, isFolder } from '../../site/url-map.js';
import { locateSuites } from '../suite-location.js';
import { AppFrames } from './app-frames.js';
import { type HostedPage, HostedPages } from './hosted-pages.js';
import { PageDates } from './page-dates.js';
import { pageToRecord } from './page-record.js';
import type { RecordSource, SourceContext } from './source.js';
import { createTokenRemover } from './target-tokens.js';

type SourceVisit = SiteVisit & Pick<HostedPage, 'isMereCopy' | 'unservedCanonical'>;

interface PageContext extends SourceContext {
  /** By `include` and `exclude`. */
  isChosen: (url: string) => boolean;
  isDocument: ((url: string) => boolean) | undefined;
}

/** Reads the pages of a built folder, or of a running site by following its links. */
export async function openPages(kind: 'html' | 'site', given: SourceContext): Promise<RecordSource> {
  const { options, remarks } = given;
  const context = { ...given, isChosen: pageChooser(options), isDocument: chooseDocuments(options.documents) };
  const dates = await PageDates.open({ out: context.out, state: options.state }, context.now);
  async function* readItems(input: string): AsyncGenerator<Item[]> {
    const visits = kind === 'html' ? pagesOfFolder(input, context) : pagesOfSite(input, context);
    const scripts = new ScriptNotes();
    for await (const visit of visits) {
      if (isPage(visit)) scripts.see(visit);
      yield [
        {
          file: isPage(visit) ? (visit.file ?? visit.url) : visit.url,
          ...visitToItem(visit, dates, context),
        },
      ];
    }
    remarks.notes.push(...scripts.missed);
  }
  return { read: (input) => batched(input, readItems(input)), lenient: true, pageDates: dates };
}

/** A site that runs on another host, such as localhost, is crawled there and listed under its base URL. */
async function* pagesOfSite(
  input: string,
  { sites, options, remarks, isChosen }: PageContext,
): AsyncGenerator<SourceVisit> {
  const start = /^\w+:\/\//.test(input) ? input : `https://${input}`;
  const [running, published] = [start, sites[0]?.baseUrl ?? ''].map((url) => parseAddress(url)?.origin);
  const standsIn =
    running && published && sites.length === 1 && !options.map && bareHostOf(running) !== bareHostOf(published);
  const mapped = standsIn ? { ...options, map: { [published]: running } } : options;
  const withoutTokens = createTokenRemover([start]);
  const frames = new AppFrames(options, isChosen);
  let isFirst = true;
  for await (const visit of readSitePages(start, mapped, (note) => remarks.notes.push(note))) {
    if (isPage(visit) && !visit.isNestedCopy) frames.see(visit, isFirst);
    isFirst = false;
    yield isPage(visit) && isLive(visit) ? withoutTokens({ ...visit, anchors: undefined }) : visit;
  }
  remarks.notes.push(...frames.judgeSite());
}

/** With several sites, the folder is laid out as the output is: `<host>/<base path>/`. */
async function* pagesOfFolder(folder: string, context: PageContext): AsyncGenerator<SourceVisit> {
  const { sites, remarks } = context;
  if (!isFolder(folder))
    throw new UsageError(`${folder} is not a folder. --from html reads a built site; --from site reads a running one.`);
  if (sites.length === 0)
    throw new UsageError(`Say at which URL ${folder} is published: --base-url https://www.example.com/`);
  const locations = locateSuites(sites);
  const host = locations.every(({ hostFolder }) => hostFolder === locations[0]?.hostFolder)
    ? (locations[0]?.hostFolder ?? '')
    : '';
  for (const { site, folder: own, hostFolder } of locations) {
    const place = [own, own.slice(host.length)].map((path) => join(folder, path)).find(isFolder);
    if (place === undefined)
      throw new UsageError(`The pages of ${site.baseUrl} should be in ${join(folder, own)}, which is not a folder.`);
    const inner = sites.filter(({ baseUrl }) => baseUrl !== site.baseUrl && baseUrl.startsWith(site.baseUrl));
    // Sites that share a host share its rules, which lie at the top of it.
    const below = own.slice(hostFolder?.length).replace(/[^/]+/g, '..');
    const prefix = below === '' ? site.baseUrl : new URL('/', site.baseUrl).href;
    const hosted = await HostedPages.open(below === '' ? place : join(place, below), prefix, context);
    const isOwn = (url: string): boolean => !inner.some(({ baseUrl }) => url.startsWith(baseUrl));
    yield* pagesOfBuild({ folder: place, baseUrl: site.baseUrl, isOwn, hosted }, context);
    remarks.notes.push(...(hosted?.describe() ?? []));
  }
}

/** The folder of one site. `isOwn` leaves out the sites inside it. */
interface Build {
  folder: string;
  baseUrl: string;
  isOwn: (url: string) => boolean;
  hosted: HostedPages | undefined;
}

async function* pagesOfBuild(
  { folder, baseUrl, isOwn, hosted }: Build,
  { options, remarks, isChosen }: PageContext,
): AsyncGenerator<SourceVisit> {
  const frames = new AppFrames(options, isChosen);
  const defaults = new Set<string>();
  const seen = new Set<string>();
  const note = (sentence: string): number => remarks.notes.push(sentence);
  for await (const visit of readFolderPages(folder, baseUrl, options, { host: hosted, note })) {
    if (!isOwn(visit.url)) continue;
    // The routes of an app have been asked of the host already.
    const page = hosted && isPage(visit) && !visit.hosted ? hosted.serve(visit) : visit;
    if (isPage(page)) {
      frames.see(page, page.url === baseUrl);
      for (const { hreflang, href } of page.alternates) if (isXDefault(hreflang)) defaults.add(href);
    }
    seen.add(page.url);
    yield page;
  }
  frames.judgeFolder(hosted, baseUrl);
  // A rule that sends visitors on to their language needs no file.
  for (const url of defaults) {
    const redirect = seen.has(url) ? undefined : hosted?.findRedirect(url);
    if (redirect) yield redirect;
  }
}

function visitToItem(visit: SourceVisit, dates: PageDates, { options, isChosen, isDocument }: PageContext): Item {
  const leaveOut = (reason: SkipReason): Item => ({ skip: reason, passedOver: { record: { url: visit.url }, reason } });
  // This code occurs only for an x-default URL that a function answers. It is assumed to redirect to a language.
  if (!isPage(visit) && visit.code === 'needs-server') return leaveOut('redirect');
  if (!isPage(visit) && EFFECT_OF[visit.code] !== 'failed') return leaveOut('blocked');
  // A page that could not be read may exist, and leaving it out would shrink the site unasked.
  if (!isPage(visit) || visit.status >= 500 || visit.status === 429) {
    const reason = isPage(visit)
      ? `it answers ${visit.status}`
      : [visit.reason, visit.error].filter(Boolean).join(': ');
    if (!isChosen(visit.url)) return leaveOut('excluded');
    if (options.skipInvalid) return { fault: `cannot be read: ${reason}` };
    throw new UsageError(
      `Cannot read ${visit.url}: ${reason}.\nNothing was published. Try again, or leave such pages out with --skip-invalid.`,
    );
  }
  if (visit.redirect) return leaveOut('redirect');
  if (visit.isNestedCopy) return leaveOut('duplicate');
  if (!isLive(visit) || isErrorPage(visit)) return leaveOut('errorPage');
  if (isDocument?.(visit.url)) {
    // A server that has lost a file often answers with a page.
    if (visit.html || visit.errorSign) return leaveOut('notAPage');
  } else if (!visit.html) return { skip: 'excludedType' };
  if (visit.notADocument) return leaveOut('notAPage');
  if (visit.isMereCopy && visit.noindex.length === 0) return leaveOut('canonical');
  const item: Item = { value: pageToRecord(visit, dates) };
  if (visit.unservedCanonical !== undefined) {
    const message = `The page names ${visit.unservedCanonical} as its canonical, but its host serves it at ${visit.url}, which is listed. Correct the canonical`;
    item.remark = { check: 'record/canonical-not-served', message };
  }
  return item;
}
