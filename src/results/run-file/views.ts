const formatTime = (seconds: string): string => `strftime('%Y-%m-%dT%H:%M:%SZ', ${seconds}, 'unixepoch')`;

/** The `lastmod` of a row of `listings`, as text. */
export const lastmodSql = (row: string): string =>
  `CASE WHEN ${row}.date_only THEN date(${row}.lastmod, 'unixepoch') ELSE ${formatTime(`${row}.lastmod`)} END`;

export const CRAWL_TIME = formatTime('crawls.time');

/** The columns of the page table, in order, each with its SQL. `page` is the first listing of the URL. */
const PAGE_TABLE = {
  url: 'coalesce(page.spelling, page.href)',
  site: 'sites.url',
  sitemaps: `files.location || coalesce((
    SELECT ' ' || group_concat(location, ' ') FROM files
    WHERE id IN (SELECT file FROM listings WHERE repeats = page.id AND file <> page.file)
  ), '')`,
  lastmod: `coalesce((
    SELECT ${lastmodSql('later')} FROM listings AS later
    WHERE repeats = page.id AND later.lastmod > coalesce(page.lastmod, -1e15) ORDER BY later.lastmod DESC
  ), ${lastmodSql('page')})`,
  checked: "CASE WHEN answers.status IS NULL THEN 'no' ELSE 'yes' END",
  indexable: "CASE answers.indexable WHEN 1 THEN 'yes' WHEN 0 THEN 'no' END",
  status: 'answers.status',
  final_url: 'answers.final_url',
  canonical: 'answers.canonical',
  title: 'answers.title',
  content_type: 'answers.content_type',
  checks: `(
    SELECT replace(group_concat(DISTINCT "check"), ',', ' ') FROM occurrences
    WHERE place = page.href AND url IS NOT NULL AND NOT accepted AND NOT earlier
  )`,
  clicks: 'search.clicks',
  impressions: 'search.impressions',
  index_state: 'search.index_state',
  last_crawled: `nullif(max(coalesce(search.last_crawled, ''), coalesce(${CRAWL_TIME}, '')), '')`,
  crawls: 'coalesce(crawls.count, CASE WHEN sites.logged THEN 0 END)',
};

export const PAGE_COLUMNS = Object.keys(PAGE_TABLE) as (keyof typeof PAGE_TABLE)[];

export type PageRow = Partial<Record<keyof typeof PAGE_TABLE, string | number>>;

const FINDING_COLUMNS = '"check", severity, url, subject, sitemap, line, "column", locale, reason, message, since';

/** The views of a run file, for its users' own queries too. A file whose views differ gets these when it is opened. */
export const VIEWS = {
  findings: `SELECT ${FINDING_COLUMNS}, coalesce(first_seen, (SELECT now FROM run)) AS first_seen
FROM occurrences LEFT JOIN comparison ON occurrence = id
WHERE NOT accepted AND NOT earlier`,

  earlier_findings: `SELECT ${FINDING_COLUMNS}, first_seen
FROM occurrences JOIN comparison ON occurrence = id
WHERE earlier AND since IS NOT NULL`,

  page_details: `SELECT page.id, page.href, (SELECT template FROM templates WHERE id = page.template) AS template,
  page.locale, answers.unchecked,
  ${PAGE_COLUMNS.map((name) => `${PAGE_TABLE[name]} AS ${name}`).join(',\n  ')}
FROM listings AS page
LEFT JOIN sites ON sites.id = page.site
LEFT JOIN files ON files.id = page.file
LEFT JOIN answers ON answers.listing = page.id
LEFT JOIN search ON search.href = page.href
LEFT JOIN crawls ON crawls.href = page.href
WHERE page.repeats IS NULL`,

  pages: `SELECT ${PAGE_COLUMNS.join(', ')} FROM page_details`,
};
