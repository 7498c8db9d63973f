import { parseW3cDate } from '../../model/dates.js';
import { isXDefault } from '../../model/page.js';
import type { RecordAlternate } from '../../model/record.js';
import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import type { Report } from '../report.js';
import { withCatalog } from './catalog-example.js';
import type { Difference } from './facts.js';
import { findMediaDifferences } from './media-differences.js';
import { isSameAddress, isSameDate } from '../same-value.js';

const CATALOG = `url,lastmod\n${SITE}watches,2026-06-01\n`;
const DEFAULT_PRIORITY = 0.5;

export const catalogMismatch = createCheck({
  id: 'catalog/mismatch',
  title: 'An entry says something other than its record',
  severity: 'warning',
  requiredBy: 'house',
  why: 'The date, priority, change frequency, media or alternates of an entry are not those of the catalogue, so whatever wrote the sitemap has old data or drops some of it.',
  remedy: 'Generate the sitemaps again from the current catalogue, or correct the record.',
  needs: ['xml', 'catalog', 'record-values'],
  failing: withCatalog(CATALOG, url(`${SITE}watches`, '<lastmod>2024-01-15</lastmod>')),
  passing: withCatalog(CATALOG, url(`${SITE}watches`, '<lastmod>2026-06-01T08:00:00Z</lastmod>')),
  record(fault, report) {
    if (fault.kind !== 'different') return;
    const { difference } = fault;
    switch (difference.field) {
      case 'alternates':
        compareAlternates(difference, report);
        break;
      case 'lastmod':
      case 'changefreq':
      case 'priority':
        compareText(difference, report);
        break;
      default: {
        const { field, expected, actual, latitude, place } = difference;
        for (const remark of findMediaDifferences(field, expected, actual, latitude, place)) report(remark);
      }
    }
  },
});

type TextDifference = Extract<Difference, { expected: string }>;

function compareText(difference: TextDifference, report: Report): void {
  if (isAcceptable(difference)) return;
  const { field, expected, actual, place } = difference;
  const found = actual === '' ? `This entry has no ${field}` : `${field} is ${actual}`;
  const isFromLayout = difference.field !== 'lastmod' && difference.isFromLayout;
  const wanted = isFromLayout
    ? `the layout gives ${expected} to the page of ${place()}`
    : `${place()} gives ${expected || 'none'}`;
  const reason =
    actual === ''
      ? `lack their ${field}`
      : `have another ${field} than ${isFromLayout ? 'the layout' : 'their record'} gives`;
  report({ message: `${found}, and ${wanted}`, subject: field, reason });
}

function isAcceptable(difference: TextDifference): boolean {
  const { expected, actual } = difference;
  if (difference.field === 'priority')
    return Math.abs(Number(expected || DEFAULT_PRIORITY) - Number(actual || DEFAULT_PRIORITY)) < 1e-6;
  if (difference.field !== 'lastmod') return false;
  // lastmod/invalid reports a date that cannot be read.
  if (actual !== '' && !parseW3cDate(actual)) return true;
  if (expected === '') return false;
  return isSameDate(expected, actual) || isSameDate(new Date(difference.instant).toISOString(), actual);
}

function compareAlternates(
  { expected, actual, place, href }: Extract<Difference, { field: 'alternates' }>,
  report: Report,
): void {
  const withCode = (links: readonly RecordAlternate[], { hreflang }: RecordAlternate): RecordAlternate[] =>
    links.filter((link) => link.hreflang.toLowerCase() === hreflang.toLowerCase());
  const name = (links: readonly RecordAlternate[]): string =>
    links.map(({ hreflang }) => hreflang).join(', ') +
    (links.length > 1 ? ' alternates' : ` alternate ${links[0]?.url ?? ''}`);

  const lacking: RecordAlternate[] = [];
  for (const wanted of expected) {
    const own = withCode(actual, wanted);
    if (!own[0]) lacking.push(wanted);
    else if (!own.some((link) => isSameAddress(link.url, wanted.url))) {
      report({
        message: `The ${wanted.hreflang} alternate is ${own[0].url}, and by ${place()} it is ${wanted.url}`,
        subject: `alternate ${wanted.hreflang}`,
        reason: 'have another alternate than the catalogue gives',
      });
    }
  }
  if (lacking.length > 0) {
    const message = `This entry lacks the ${name(lacking)}, which the page has by ${place()}`;
    report({ message, subject: 'missing alternates', reason: 'lack alternates that the catalogue gives' });
  }
  // Google recommends an x-default, so one that the config does not ask for is welcome.
  const extra = actual.filter((link) => !isXDefault(link.hreflang) && withCode(expected, link).length === 0);
  // A page without translations may still name itself.
  if (extra.length > 0 && (expected.length > 0 || extra.some((link) => link.url !== href))) {
    const message = `This entry has the ${name(extra)}, which the page does not have by ${place()}`;
    report({ message, subject: 'extra alternates', reason: 'have alternates that the catalogue lacks' });
  }
}
