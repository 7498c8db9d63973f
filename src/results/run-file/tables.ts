import type { PageWith } from '../../facts/named.js';
import { type Basis, showsNoContent, isUnrendered } from '../../findings/fixed.js';
import type { Levels } from '../../findings/levels.js';
import type { Change } from '../../model/changes.js';
import { looksMissing } from '../../model/error-page.js';
import type { Occurrence } from '../../model/finding.js';
import type { Listing } from '../../model/listing.js';
import type { OldUrl } from '../../model/old-url.js';
import { canonicalsOf, isIndexable } from '../../model/page.js';
import type { Result } from '../../model/result.js';
import type { RobotsFile } from '../../model/robots.js';
import type { Crawls, SearchFacts } from '../../model/search.js';
import type { Unchecked } from '../../model/unchecked.js';

/** Its SQL type, with a note for those who query the file, and how to get its value from what a row is made of. */
export type Column<Source> = [type: string, read?: (source: Source) => string | number | boolean | undefined];

function table<Source>(columns: Record<string, Column<Source>>): Record<string, Column<Source>> {
  return columns;
}

/** What came of one listed URL. `id` is that of its first listing. */
interface AnswerRow {
  id: number;
  why?: Unchecked;
  page?: PageWith;
  redirects?: { url: string; status?: number }[];
  finalUrl?: string;
}

/**
 * The tables of a run file, as docs/history.md describes them. Files outlive releases, so no column may go or change
 * its meaning. A file gets the columns that it lacks when it is opened, so an added one must allow NULL.
 */
export const TABLES = {
  run: table<Result>({
    now: ['TEXT NOT NULL', ({ now }) => now],
    result: ['TEXT NOT NULL /* what --format json writes */', (result) => JSON.stringify(result)],
  }),
  sites: table<{ id: number; url: string; own: boolean; whole: boolean; logged: boolean }>({
    id: ['INTEGER PRIMARY KEY', ({ id }) => id],
    url: ['TEXT NOT NULL', ({ url }) => url],
    own: ['INTEGER NOT NULL /* 0 for a host that is only listed */', ({ own }) => own],
    whole: ['INTEGER NOT NULL /* every sitemap of it was read */', ({ whole }) => whole],
    logged: ['INTEGER NOT NULL /* the access logs cover it */', ({ logged }) => logged],
  }),
  files: table<{ id: number; location: string; url?: string; read: boolean }>({
    id: ['INTEGER PRIMARY KEY', ({ id }) => id],
    location: ['TEXT NOT NULL UNIQUE /* as findings name it */', ({ location }) => location],
    url: ['TEXT', ({ url }) => url],
    read: ['INTEGER NOT NULL /* to its end, by this run */', ({ read }) => read],
  }),
  robots: table<{ origin: string; file: RobotsFile }>({
    origin: ['TEXT PRIMARY KEY', ({ origin }) => origin],
    location: ['TEXT NOT NULL', ({ file }) => file.location],
    state: ['TEXT NOT NULL /* read, missing, failing or unchecked */', ({ file }) => file.state],
    text: ['TEXT', ({ file }) => (file.state === 'read' ? file.text : undefined)],
  }),
  templates: table<[id: number, template: string]>({
    id: ['INTEGER PRIMARY KEY', ([id]) => id],
    template: ['TEXT NOT NULL', ([, template]) => template],
  }),
  listings: table<{ listing: Listing; site: number; template: number; file: number }>({
    id: ['INTEGER PRIMARY KEY', ({ listing }) => listing.id],
    href: ['TEXT NOT NULL /* the URL in normal form */', ({ listing }) => listing.href],
    spelling: ['TEXT /* if the sitemap differs */', ({ listing: { url, href } }) => (url === href ? undefined : url)],
    repeats: [
      "INTEGER REFERENCES listings /* the URL's first listing */",
      ({ listing: { id, first } }) => (first === id ? undefined : first),
    ],
    site: ['INTEGER NOT NULL REFERENCES sites', ({ site }) => site],
    template: ['INTEGER NOT NULL REFERENCES templates', ({ template }) => template],
    file: ['INTEGER NOT NULL REFERENCES files', ({ file }) => file],
    line: ['INTEGER NOT NULL', ({ listing }) => listing.line],
    column: ['INTEGER NOT NULL', ({ listing }) => listing.column],
    locale: ['TEXT', ({ listing }) => listing.locale],
    lastmod: ['INTEGER /* Unix time */', ({ listing: { lastmod } }) => lastmod && Math.floor(lastmod / 1000)],
    date_only: ['INTEGER NOT NULL', ({ listing }) => listing.dateOnly],
    images: ['INTEGER /* how many */', ({ listing }) => listing.imageCount],
    videos: ['INTEGER', ({ listing }) => listing.videoCount],
  }),
  alternates: table<{ id: number; link: { hreflang: string; href: string }; target: number; onPage: boolean }>({
    listing: ['INTEGER NOT NULL REFERENCES listings', ({ id }) => id],
    hreflang: ['TEXT NOT NULL', ({ link }) => link.hreflang],
    target: ['INTEGER REFERENCES listings', ({ target }) => (target < 0 ? undefined : target)],
    href: ['TEXT /* of a target that is not listed */', ({ link, target }) => (target < 0 ? link.href : undefined)],
    on_page: ['INTEGER NOT NULL /* the page names it, not the sitemap */', ({ onPage }) => onPage],
  }),
  answers: table<AnswerRow>({
    listing: ['INTEGER PRIMARY KEY REFERENCES listings', ({ id }) => id],
    unchecked: ['TEXT /* why the page was not judged */', ({ why }) => why?.reason],
    status: ['INTEGER', ({ page }) => page?.status],
    indexable: ['INTEGER', ({ page }) => page && isIndexable(page) && !looksMissing(page)],
    redirects: ['TEXT /* JSON */', ({ redirects }) => (redirects?.length ? JSON.stringify(redirects) : undefined)],
    final_url: ['TEXT', ({ finalUrl }) => finalUrl],
    canonical: ['TEXT', ({ page }) => (page && canonicalsOf(page).join(' ')) || undefined],
    noindex: ['TEXT', ({ page }) => page?.noindex.map(({ text }) => text).join('; ') || undefined],
    title: ['TEXT', ({ page }) => page?.title],
    content_type: ['TEXT', ({ page }) => page?.contentType],
    unchecked_code: ['TEXT', ({ why }) => why?.code],
    unrendered: ['INTEGER /* its scripts were not run */', ({ page }) => page && isUnrendered(page)],
    blank: ['INTEGER /* a 2xx with an error page, a refresh or nothing */', ({ page }) => page && showsNoContent(page)],
    digest: ['TEXT /* of its content */', ({ page }) => page?.digest?.whole],
    digest_parts: ['TEXT', ({ page }) => page?.digest?.parts.join(' ')],
  }),
  earlier_answers: table<never>({
    listing: ['INTEGER PRIMARY KEY /* with href, a number beyond those of the listings */'],
    href: ['TEXT /* of a URL that may be in a sitemap which this run did not read */'],
    missing: ['INTEGER /* since when no run has found it listed. All times are Unix times */'],
    listed: ['INTEGER /* when it appeared, while it still counts as new */'],
    asked: ['INTEGER /* when an earlier run of the history last asked for its page */'],
    checked: ['INTEGER /* when one last got an answer that it could judge */'],
    known_lastmod: ['INTEGER /* with any other, the page counts as modified */'],
    shown: ['INTEGER /* when an answer last showed the page. The other columns are of that time */'],
    lastmod: ['INTEGER'],
    date_only: ['INTEGER'],
    title: ['TEXT'],
    digest: ['TEXT'],
    digest_parts: ['TEXT'],
  }),
  search: table<{ href: string; facts: SearchFacts }>({
    href: ['TEXT PRIMARY KEY', ({ href }) => href],
    clicks: ['INTEGER', ({ facts }) => facts.clicks],
    impressions: ['INTEGER', ({ facts }) => facts.impressions],
    index_state: ['TEXT', ({ facts }) => facts.indexState],
    is_indexed: ['INTEGER', ({ facts }) => facts.indexed],
    last_crawled: ['TEXT', ({ facts }) => facts.lastCrawled],
  }),
  crawls: table<{ href: string; crawls: Crawls }>({
    href: ['TEXT NOT NULL', ({ href }) => href],
    count: ['INTEGER NOT NULL', ({ crawls }) => crawls.count],
    time: ['INTEGER NOT NULL /* of the latest, as Unix time */', ({ crawls }) => Math.floor(crawls.time / 1000)],
    status: ['INTEGER NOT NULL /* of the latest request */', ({ crawls }) => crawls.status],
  }),
  overrides: table<ReturnType<Levels['listOverrides']>[number]>({
    id: ['INTEGER PRIMARY KEY /* the first row that matches decides */'],
    check: ['TEXT NOT NULL', ({ check }) => check],
    urls: ['TEXT /* JSON: globs; NULL for every URL */', ({ urls }) => urls && JSON.stringify(urls)],
    level: ['TEXT NOT NULL', ({ level }) => level],
  }),
  occurrences: table<{ found: Occurrence; place: string; nth: number; basis?: Basis; accepted: boolean }>({
    id: ['INTEGER PRIMARY KEY'],
    place: ["TEXT NOT NULL /* its URL in normal form, else its file's */", ({ place }) => place],
    check: ['TEXT NOT NULL', ({ found }) => found.check],
    subject: ['TEXT', ({ found }) => found.subject],
    nth: ['INTEGER NOT NULL /* from 1, among those with one place, check and subject */', ({ nth }) => nth],
    severity: ['TEXT NOT NULL', ({ found }) => found.severity],
    url: ['TEXT', ({ found }) => found.url],
    sitemap: ['TEXT', ({ found }) => found.sitemap],
    line: ['INTEGER', ({ found }) => found.line],
    column: ['INTEGER', ({ found }) => found.column],
    locale: ['TEXT', ({ found }) => found.locale],
    reason: ['TEXT', ({ found }) => found.reason],
    message: ['TEXT NOT NULL', ({ found }) => found.message],
    remedy: ['TEXT', ({ found }) => found.remedy],
    value: ['TEXT', ({ found }) => found.value],
    rests_on: ['TEXT /* page, clicks, indexing or logs; NULL when sitemaps show it */', ({ basis }) => basis],
    on_page: ['INTEGER NOT NULL /* found there by a check that judges sitemaps too */', ({ found }) => !!found.onPage],
    accepted: ['INTEGER NOT NULL /* by the baseline */', ({ accepted }) => accepted],
    earlier: ['INTEGER NOT NULL DEFAULT 0 /* found by an earlier run, and not by this one */'],
    caused_by: ['TEXT /* the check that reports the cause of a side effect */', ({ found }) => found.causedBy?.check],
    cause_reason: ['TEXT', ({ found }) => found.causedBy?.reason],
    rendered: ['INTEGER /* found after scripts had run */', ({ found }) => found.rendered],
    phrase: ['TEXT /* the one of notFoundPhrases that found it */', ({ found }) => found.phrase],
  }),
  changes: table<{ change: Change; movedTo?: string }>({
    id: ['INTEGER PRIMARY KEY'],
    change: ['TEXT NOT NULL /* added, removed or modified */', ({ change }) => change.change],
    url: ['TEXT NOT NULL', ({ change }) => change.url],
    before: ['TEXT /* its lastmod */', ({ change }) => change.before],
    after: ['TEXT', ({ change }) => change.after],
    moved_to: ['TEXT /* where it, and no other removed URL, redirects to */', ({ movedTo }) => movedTo],
  }),
  old_urls: table<OldUrl>({
    id: ['INTEGER PRIMARY KEY'],
    old_url: ['TEXT NOT NULL', ({ url }) => url],
    status: ['INTEGER /* of its first answer */', ({ status }) => status],
    hops: ['INTEGER', ({ hops }) => hops],
    final_url: ['TEXT', ({ finalUrl }) => finalUrl],
    verdict: ['TEXT NOT NULL', ({ verdict }) => verdict],
    expected_url: ['TEXT /* by the plan */', ({ expectedUrl }) => expectedUrl],
    suggested_url: ['TEXT', ({ suggestedUrl }) => suggestedUrl],
    confidence: ['TEXT /* of the suggestion */', ({ confidence }) => confidence],
    clicks: ['INTEGER', ({ clicks }) => clicks],
  }),
  comparison: table<{ id: number; since?: string; firstSeen: string }>({
    occurrence: ['INTEGER PRIMARY KEY REFERENCES occurrences', ({ id }) => id],
    since: ['TEXT /* NULL for an accepted occurrence that is no news */', ({ since }) => since],
    first_seen: ['TEXT NOT NULL', ({ firstSeen }) => firstSeen],
  }),
};

export type TableName = keyof typeof TABLES;
export type SourceOf<Name extends TableName> =
  (typeof TABLES)[Name] extends Record<string, Column<infer Source>> ? Source : never;

/** The columns of a table that are given a value, quoted, since some are keywords. */
export function listColumns(name: TableName): string[] {
  return Object.entries(TABLES[name]).flatMap(([column, [, read]]) => (read ? `"${column}"` : []));
}

/**
 * Made once the rows are in, which is quicker. `listings.href` has none: it would cost as much as the table itself,
 * and a scan of a million rows takes a twentieth of a second.
 */
export const INDEXES = `
CREATE INDEX run.listings_repeats ON listings (repeats) WHERE repeats IS NOT NULL;
CREATE INDEX run.occurrences_identity ON occurrences (place, "check", subject, nth);
CREATE UNIQUE INDEX run.crawls_href ON crawls (href);
`;
