import { attributeOf, type Element } from '../../model/element.js';
import { looksMissing } from '../../model/error-page.js';
import { lacksAlternateRel } from '../../model/link-relation.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { isIndexable } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';
import type { Remark } from '../report.js';

export const hreflangRel = createCheck({
  id: 'hreflang/rel',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'A link with hreflang has a missing or misspelt rel',
  why: 'Google takes a link for another version of the page only if it has rel="alternate".',
  remedy: 'Write rel="alternate".',
  entry({ element }, report) {
    for (const child of element.children) {
      if (!hasFaultyRel(child)) continue;
      report(child, describe(attributeOf(child, 'hreflang')?.trim() ?? '', attributeOf(child, 'rel')));
    }
  },
  page(page, report) {
    if (!page.faultyRels || !isIndexable(page) || looksMissing(page)) return;
    for (const { hreflang, rel } of page.faultyRels) report(describe(hreflang, rel, ' on the page'));
  },
  failing: listing(url(SITE, alternate('en', SITE).replace('alternate', 'alterante'))),
  passing: listing(url(SITE, alternate('en', SITE))),
});

/** Whether a child of an entry is a link that this check reports. The schema reports one without any `rel`. */
export function hasFaultyRel(child: Element): boolean {
  const rel = child.name === 'link' ? attributeOf(child, 'rel') : undefined;
  if (rel === undefined || !lacksAlternateRel(rel) || child.damaged) return false;
  return child.namespace === NAMESPACES.xhtml && attributeOf(child, 'hreflang') !== undefined;
}

function describe(hreflang: string, rel: string | undefined, where = ''): Remark {
  const fault = rel?.trim() ? `rel=${quote(rel)}` : 'no rel';
  return {
    message: `The ${quote(hreflang)} link${where} has ${fault}, so it is no alternate.`,
    subject: hreflang,
    locale: hreflang,
    reason: `have an hreflang link${where} with ${fault}`,
  };
}
