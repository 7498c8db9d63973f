import { FindingTally } from '../../src/findings/tally.js';
import { sum } from '../../src/model/counter.js';
import { decideVerdict } from '../../src/model/verdict.js';

export const SHOP = 'https://www.shop.example';

/** A finding with one example, unless `fields` says otherwise. */
export function finding(check, fields = {}) {
  const example = { message: 'It is wrong', url: `${SHOP}/a`, sitemap: 'sitemap.xml', line: 3, column: 11 };
  const lists = { examples: [example], causes: [], sitemaps: [], locales: [] };
  const found = { check, severity: 'error', count: 1, urls: 1, ...lists, ...fields };
  const tally = new FindingTally(0);
  const [count, urls] = ['count', 'urls'].map((key) => sum(found.causes, (cause) => cause[key]));
  tally.addFindings([{ ...found, count, urls }], () => 0);
  return { reasons: tally.toFindings()[0].reasons, ...found };
}

/** A result whose totals, verdict and check texts follow from its findings. */
export function resultOf({ findings = [], urls = 100, coverage = {}, ...fields } = {}) {
  const about = ({ check, severity }) => [
    check,
    { title: `Title of ${check}`, why: 'It matters.', remedy: 'Mend it.', severity, requiredBy: 'house' },
  ];
  const result = {
    version: 1,
    command: 'lint',
    targets: ['sitemap.xml'],
    now: '2026-06-15T12:00:00.000Z',
    incomplete: [],
    notes: [],
    totals: { sitemaps: 1, entries: urls, urls },
    sites: [{ baseUrl: `${SHOP}/`, inferred: false }],
    sitemaps: [sitemapOf('sitemap.xml', { entries: urls })],
    coverage: {
      pagesChecked: 0,
      pagesUnchecked: urls,
      checksRun: ['url/absolute', ...findings.map(({ check }) => check)],
      skippedChecks: [],
      unreadSitemaps: [],
      ...coverage,
    },
    findings,
    checks: Object.fromEntries(findings.map(about)),
    templates: [{ template: `${SHOP}/*`, urls }],
    lastmodAges: { future: 0, day: 0, week: 0, month: 0, quarter: 0, year: 0, older: 0, none: urls },
    hreflang: [],
    ...fields,
  };
  return {
    ...result,
    ...decideVerdict({ ...result, obstacles: result.incomplete, pages: undefined, interrupted: false }),
  };
}

export function sitemapOf(location, fields = {}) {
  return { location, kind: 'urlset', entries: 100, bytes: 9000, gzip: false, news: 0, complete: true, ...fields };
}

export const HOSTILE = [
  '<script>window.ran = 1</script>',
  '"><img src=x onerror="window.ran = 1">',
  "' onmouseover='window.ran = 1",
  'javascript:window.ran=1',
  '</style></title></details>]]><!--',
  'x\n::warning::forged\r::error::forged',
  '::stop-commands::token',
  'a ##[error]forged ##vso[task.complete]',
  '\x1b[2J\x1b]8;;https://evil.example\x07\x9b31m\0',
  'abc\u202egpj.exe\u2066\u2028\ud800\uffff',
  '=1+1',
  '@SUM(A1);=cmd|calc',
  '[click](https://evil.example) ![x](//evil.example/x.png) www.evil.example a@evil.example',
  '` | **bold** | `',
  '# heading',
  '%0A::warning::forged,line=1',
];

/** A result with `text` in every place that a sitemap, a server or a saved file can fill. */
export function resultFilledWith(text) {
  const example = { message: text, url: text, subject: text, sitemap: text, line: 1, column: 1 };
  const examples = [{ ...example, excerpt: { text, start: 1, length: 2 } }, { message: text }];
  const cause = { reason: text, template: text, count: 3, urls: 3, example };
  const spread = (key) => [text, `${text}2`].map((name) => ({ [key]: name, count: 1 }));
  const lists = { examples, causes: [cause], sitemaps: spread('sitemap'), locales: spread('locale') };
  return resultOf({
    command: 'diff',
    targets: [text],
    incomplete: [text],
    notes: [text],
    findings: [finding(text, { count: 3, urls: 3, ...lists })],
    checks: { [text]: { title: text, why: text, remedy: text, severity: 'error', requiredBy: 'house', link: text } },
    sites: [{ baseUrl: text, inferred: true }],
    sitemaps: [sitemapOf(text, { url: text })],
    coverage: { skippedChecks: [{ check: text, reason: text }], unreadSitemaps: [{ location: text, reason: text }] },
    templates: [{ template: text, urls: 3 }],
    hreflang: [{ from: text, to: text, links: 1, missing: 1, oneWay: 0, unchecked: 0 }],
    pages: { statuses: { [text]: 1 }, unchecked: [{ reason: text, code: 'no-answer', count: 1 }] },
    changes: {
      ...{ added: 0, removed: 0, modified: 1, before: 1 },
      sections: [{ section: text, before: 1, added: 0, removed: 0, modified: 1 }],
      examples: [{ change: 'modified', url: text, before: text, after: text }],
    },
    baseline: { file: text, accepted: 1, fixed: 1, examples: [{ check: text, where: text, subject: text }] },
  });
}
