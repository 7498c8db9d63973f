import type { OldUrl } from '../../model/old-url.js';
import { isLive, type Page } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import { type CheckExample, type ExampleFile, SITE, url, urlset } from '../example.js';
import { byRule } from '../hosting/rule.js';
import { html } from '../page/page-example.js';
import type { Remark } from '../report.js';
import type { OldUrlFault } from './url-change.js';

// What the checks on old URLs share.

export const OLD_URL_NEEDS = ['old-urls', 'removed-pages', 'moves'] as const;

/** "https://shop.example/a left the sitemaps and", to be followed by what it does now. */
export function introduce({ old, source }: OldUrlFault): string {
  const clicks = old.clicks ? `had ${counted(old.clicks, 'click')} from Google` : '';
  if (source === 'sitemaps') return `${old.url} left the sitemaps${clicks && `, ${clicks},`} and`;
  if (clicks) return `${old.url} ${clicks} and`;
  return source === 'crawls' ? `${old.url} was crawled by Googlebot and` : old.url;
}

/** "redirects to https://shop.example/b (dist/_redirects:3)". */
export function describeRedirect({ hops, first }: OldUrlFault, to = hops.at(-1) ?? ''): string {
  return `redirects to ${to}${byRule(first)}`;
}

/** "answers 404", for an answer that is no page. */
export function describeNoPage(page: Page): string {
  if (!isLive(page)) return `answers ${page.status}`;
  if (page.hosted?.fallback) return `gets ${page.file ?? 'the fallback page'}, as any unknown URL does`;
  return `answers ${page.status} with ${page.errorSign?.kind === 'blank' ? 'nothing' : 'an error page'}`;
}

/** For a URL that leads nowhere, or to a wrong place. The message names the suggestion, so that many share a remedy. */
export function withSuggestion({ suggestedUrl, confidence }: OldUrl, remark: Remark): Remark {
  if (suggestedUrl === undefined) return remark;
  if (confidence !== 'high') return { ...remark, message: `${remark.message}. Its successor may be ${suggestedUrl}` };
  return {
    ...remark,
    message: `${remark.message}. Its successor is ${suggestedUrl}`,
    remedy: 'Where the successor is named, redirect there with 301. --format redirect-rules=<file> writes those rules.',
  };
}

export function redirect(path: string, status = 301): ExampleFile {
  return { status, headers: { location: SITE + path } };
}

/** A site that listed the page `old`, and now lists its home page and `listed` instead. `files` say what they answer. */
export function afterMove(files: CheckExample['files'], old = 'boots', listed = ['shoes']): CheckExample {
  const pages = listed.map((path) => [`${path}.html`, html('', `<h1>${path}</h1>`)] as const);
  return {
    command: 'audit',
    files: {
      '../old/sitemap.xml': urlset(url(SITE), url(SITE + old)),
      'sitemap.xml': urlset(url(SITE), ...listed.map((path) => url(SITE + path))),
      'index.html': html(),
      ...Object.fromEntries(pages),
      ...files,
    },
    options: { against: '../old' },
  };
}
