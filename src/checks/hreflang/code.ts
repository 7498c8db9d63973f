import { hasAlternatesToJudge } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';
import { judgeHreflang } from '../languages.js';
import type { Remark } from '../report.js';

/** A site has a handful of codes and millions of alternates. */
const verdicts = new Map<string, ReturnType<typeof judgeHreflang> | null>();
const MAX_VERDICTS = 10_000;

export const hreflangCode = createCheck({
  id: 'hreflang/code',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'A hreflang code is not valid',
  why: 'Google ignores the alternate, or the part of the code it does not know. A UN area such as es-419 is valid elsewhere, and is a warning.',
  remedy:
    'Use an ISO 639-1 language, then optionally a script and an ISO 3166-1 country, joined by hyphens; or x-default.',
  replacesXsd: 'hreflang',
  entry({ alternates }, report) {
    for (const { hreflang, element } of alternates) {
      const remark = judge(hreflang);
      if (remark) report(element, remark);
    }
  },
  page(page, report, { alternates }) {
    if (!hasAlternatesToJudge(page)) return;
    const reported = new Set(alternates.map(({ hreflang }) => hreflang));
    for (const { hreflang } of page.alternates) {
      const remark = reported.has(hreflang) ? undefined : judge(hreflang, ' on the page');
      reported.add(hreflang);
      if (remark) report(remark);
    }
  },
  failing: listing(url(SITE, alternate('en-UK', SITE))),
  passing: listing(url(SITE, alternate('en-GB', SITE))),
});

function judge(hreflang: string, where = ''): Remark | undefined {
  let verdict = verdicts.get(hreflang);
  if (verdict === undefined) {
    if (verdicts.size === MAX_VERDICTS) verdicts.clear();
    verdicts.set(hreflang, (verdict = judgeHreflang(hreflang) ?? null));
  }
  if (!verdict) return undefined;
  const { problem, suggestion, mild } = verdict;
  return {
    message: `${quote(hreflang)}${where} ${problem}.${suggestion ? ` Did you mean "${suggestion}"?` : ''}`,
    subject: hreflang,
    reason: `use the code ${quote(hreflang)}${where}`,
    severity: mild ? 'warning' : undefined,
  };
}
