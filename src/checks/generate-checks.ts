import type { CheckSummary } from '../model/result.js';

/** A warning that `generate` gives as it works. It has no hook and no example, and its level cannot be changed. */
export type GenerateCheck<Id extends string = string> = CheckSummary & { id: Id };

function warning<Id extends string>(id: Id, text: Pick<CheckSummary, 'title' | 'why' | 'remedy'>): GenerateCheck<Id> {
  return { id, severity: 'warning', requiredBy: 'house', ...text };
}

export const generateChecks = [
  warning('record/invalid', {
    title: 'An invalid record is left out',
    why: 'Its page is in no sitemap. Without --skip-invalid, such a record stops the run.',
    remedy: 'Correct the field that the message names.',
  }),
  warning('record/value-dropped', {
    title: 'An optional value cannot be used',
    why: 'The page is listed without the value. The run goes on because --skip-invalid is on, or because the value came from a source such as a built page, and not from a record that you wrote.',
    remedy: 'Correct the value where it comes from.',
  }),
  warning('record/status-conflict', {
    title: 'Two records of one URL differ in status',
    why: 'Only one of them can decide whether the page is listed, and where.',
    remedy: 'Export one record for each URL, or give them the same status.',
  }),
  warning('record/unknown-field', {
    title: "A field's name looks misspelt",
    why: 'The field is ignored. A misspelt "status" would publish deleted pages.',
    remedy: 'Rename the field, or map it under "columns" in the config.',
  }),
  warning('record/unknown-type', {
    title: "No group of the layout names a record's type",
    why: 'The layout sorts by type, so the page is probably not in the file that was meant.',
    remedy: 'Say which type it means under "values" in the config.',
  }),
  warning('record/brand-case', {
    title: 'Two brands differ only in letter case',
    why: 'Each spelling gets a file of its own.',
    remedy: 'Spell them alike, or name the brand under "brandFiles" in the config.',
  }),
  warning('record/no-git-date', {
    title: "git has no date for a page's source",
    why: 'The source is no file, is not committed, or has a commit in the future.',
    remedy: "Correct the source's path, which counts from the working directory, or commit the file with a true date.",
  }),
  warning('record/canonical-not-served', {
    title: "A built page's canonical is a form of its URL that the host does not serve",
    why: 'The sitemap lists the address that is served, so the page and the sitemap disagree.',
    remedy: 'Make the canonical the address that the host serves.',
  }),
  warning('record/base-path', {
    title: "Every relative URL starts with the base URL's path",
    why: 'Relative URLs count from the base URL, so each listed URL has that path twice.',
    remedy: 'Leave the path out of the records, or write their URLs in full.',
  }),
  warning('record/key', {
    title: 'A key cannot give an alternate',
    why: 'The site uses the key twice, or has no language, so the page gets no alternates from it.',
    remedy: 'Use each key once on a site, and give each site a "hreflang" in the config.',
  }),
  warning('record/alternate-dropped', {
    title: 'An explicit alternate is not listed, or cannot link back',
    why: 'Google ignores a pair of pages that do not name each other, so the alternate is left out.',
    remedy: 'List both pages with the same status and let each name the other, or remove the alternate.',
  }),
  warning('record/clipped', {
    title: "A page's images, or a video's text or tags, are cut",
    why: 'They are longer, or more, than a sitemap may hold.',
    remedy: 'Shorten the value to the limit that the message names, or spread the images over several pages.',
  }),
  warning('record/old-news', {
    title: 'A news block is over 48 hours old',
    why: 'A news sitemap is for the articles of the last two days, so the page is listed without the block.',
    remedy: 'Export "news" only for recent articles.',
  }),
  warning('record/news-name', {
    title: 'Nothing names the publication',
    why: "The host's name is written in its place, and Google News may know the publication by another.",
    remedy: 'Set "publication" in the config.',
  }),
  warning('record/news-language', {
    title: "Nothing names the publication's language",
    why: '"en" is written in its place, which may be wrong.',
    remedy: 'Give the site a "hreflang" in the config, or use --lang.',
  }),
  warning('suite/mostly-left-out', {
    title: 'One reason leaves out over half of the pages',
    why: 'That is usually one mistake, such as a canonical that all pages share.',
    remedy: 'Look at the reason and the page that the message names.',
  }),
  warning('suite/dead-sitemap-line', {
    title: 'robots.txt names a sitemap of this host that is not in the folder',
    why: 'Search engines will ask for a file that is not there. generate did not write that line, so it does not remove it.',
    remedy: 'Delete the line where robots.txt comes from, unless the server makes that sitemap itself.',
  }),
  warning('suite/shallow-clone', {
    title: "The repository's history is too short to date some pages",
    why: 'A shallow or treeless clone does not show when their sources last changed, so they get no date from git.',
    remedy: 'Check out the whole history. A blobless clone (--filter=blob:none) is enough.',
  }),
] as const;

export type GenerateCheckId = (typeof generateChecks)[number]['id'];
