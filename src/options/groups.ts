/** The headings under which help lists flags, in order. */
const HEADINGS = {
  suite: 'Publishing',
  records: 'Records',
  serve: 'Serving',
  indexNow: 'IndexNow',
  site: 'The site',
  output: 'Output',
  checks: 'Checks',
  comparison: 'Baselines and previous sitemaps',
  pages: 'Pages',
  history: 'Earlier runs',
  search: 'Search Console and logs',
  requests: 'Requests',
  general: 'General',
} as const;

export type Group = keyof typeof HEADINGS;

/** Few runs have a catalogue, so help gives only the names of these flags unless it is asked for more. */
export const CATALOG_HEADING = 'Catalogues and layouts';

export const HEADING_ORDER: readonly string[] = [...Object.values(HEADINGS), CATALOG_HEADING];

/** What `generate` builds from, `lint` and `audit` know only as the catalogue to compare with. */
export function headingOf(group: Group, command?: string): string {
  const isOfCatalog =
    ((group === 'suite' || group === 'records') && command !== 'generate') || (group === 'pages' && command === 'lint');
  return isOfCatalog ? CATALOG_HEADING : HEADINGS[group];
}
