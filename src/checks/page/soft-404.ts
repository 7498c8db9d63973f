import { listsErrorPage } from '../../model/error-page.js';
import { isIndexable, type Page } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { servedByRule } from '../hosting/rule.js';
import type { Detail } from '../report.js';
import { audited, html } from './page-example.js';
import { describeUnavailable, pageScriptUnavailable } from './script-unavailable.js';

const SORRY = { status: 200, body: html('', '<h1>Sorry, nothing here</h1>') };
export const pageSoft404 = createCheck({
  id: 'page/soft-404',
  title: 'A listed page looks like an error page',
  severity: 'warning',
  requiredBy: 'google',
  source: 'statuses',
  why: 'The URL answers 200, but Google treats the page as missing, and keeps spending crawls on it. The page shows nothing, calls itself an error page, has one of the notFoundPhrases, or is the same as what a made-up URL gets, such as the 404 page. A path such as /404.html or /not-found is a sign too, and the only one that lint sees.',
  remedy: 'Restore the page or unlist it, and answer 404 for unknown URLs.',
  needs: ['sitemap', 'error-pages'],
  failing: audited({ 'boots.html': SORRY, 'sitemapctl-no-such-page': SORRY }),
  passing: audited({ 'boots.html': html(), 'sitemapctl-no-such-page': SORRY }),
  listing(page, report, set) {
    if (page.id !== page.first || !listsErrorPage(page, set)) return;
    report({
      message: 'The URL is that of an error page.',
      reason: 'are error pages by their path',
      remedy: 'Leave error pages out of the sitemap.',
    });
  },
  page(page, report, context) {
    const detail = isIndexable(page) ? describe(page) : undefined;
    if (!detail || context.entries.some((entry) => listsErrorPage(entry, context))) return;
    const script = ['empty', 'invented'].includes(page.errorSign?.kind ?? '') ? describeUnavailable(page) : undefined;
    const causedBy = script && { check: pageScriptUnavailable.id, reason: script.reason };
    report({ ...detail, message: detail.message + describeMissed(page) + servedByRule(page), causedBy });
  },
});

function describe(page: Page): Detail | undefined {
  const { errorSign: sign } = page;
  switch (sign?.kind) {
    case 'invented':
      return {
        message: `The page is the same as the one that the invented URL ${sign.text} gets`,
        reason: 'get the same page as an invented URL',
      };
    case 'empty':
      return {
        message: `The page has no text and no media${page.rendered ? ' after its scripts have run' : ''}`,
        reason: 'are empty',
      };
    case 'title':
      return { message: `The page calls itself ${quote(sign.text)}`, reason: 'call themselves error pages' };
    case 'phrase':
      return { message: `The page says ${quote(sign.text)}`, reason: `say ${quote(sign.text)}`, phrase: sign.text };
    case 'copy':
      return { message: `The page is a copy of the 404 page at ${sign.text}`, reason: 'copy the 404 page' };
    default:
      return undefined;
  }
}

/** What scripts did not get is a likely cause. */
function describeMissed({ rendered }: Page): string {
  const [first] = rendered?.missed ?? [];
  return first ? `. It did not get ${first.url}: ${first.reason}` : '';
}
