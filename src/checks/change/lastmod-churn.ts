import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { changing, type ExampleFile, SITE, url, urlset } from '../example.js';

const LEAST_DATES = 20;
const NEARLY_ALL = 0.9;

/** Of the URLs of one origin that have a date both times, `later` have a later one. */
export function isChurn(compared: number, later: number): boolean {
  return compared >= LEAST_DATES && later >= compared * NEARLY_ALL;
}

function pages(description: string, lastmodOf: (day: number) => string): ExampleFile {
  const entry = (n: number): string => url(`${SITE}p/${n}`, `<lastmod>${lastmodOf(n + 10)}</lastmod>`);
  return { description, make: () => urlset(...Array.from({ length: LEAST_DATES }, (_, n) => entry(n))) };
}

const previous = pages('20 pages, last changed on days in March', (day) => `2026-03-${day}`);
const allMoved = pages('the same, all dated 14 June', () => '2026-06-14');
const twoMoved = pages('the same, two dated 14 June', (day) => (day < 12 ? '2026-06-14' : `2026-03-${day}`));

export const lastmodChurn = createCheck({
  id: 'change/lastmod-churn',
  title: 'Nearly every lastmod date moved at once',
  severity: 'warning',
  requiredBy: 'google',
  source: 'build',
  why: 'Search engines use lastmod only while it proves accurate. When nearly all dates move together, they give the time of the build. Engines then cannot tell which pages really changed.',
  remedy:
    'Take lastmod from the content. If it comes from git, clone the full history in CI. Leave it out where it is unknown.',
  needs: ['previous'],
  change(change, report) {
    for (const [origin, { compared, later }] of change.kind === 'totals' ? change.dates : []) {
      if (!isChurn(compared, later)) continue;
      const amount =
        later === compared ? `All ${formatNumber(later)}` : `${formatNumber(later)} of the ${formatNumber(compared)}`;
      report({ message: `${amount} lastmod dates of ${origin} moved forward at once`, subject: origin });
    }
  },
  failing: changing(previous, allMoved),
  passing: changing(previous, twoMoved),
});
