import { canonicalsOf, isSameUrl, type Page } from '../model/page.js';

/** Says which facts of `drawn`, the page that scripts left, came from them, and what they took back of `served`. */
export function compareWithHtml(
  drawn: Page,
  served: Page,
): Pick<Page, 'noindex' | 'canonicals'> & Pick<NonNullable<Page['rendered']>, 'changes'> {
  const changes: NonNullable<Page['rendered']>['changes'][number][] = [];
  const [noindex] = served.noindex.filter(({ carrier }) => carrier === 'html');
  if (noindex && !drawn.noindex.some(({ carrier }) => carrier === 'html')) {
    changes.push({ what: 'noindex', before: noindex.text });
  }

  const [before, after] = [canonicalsOf(served), canonicalsOf(drawn)];
  const lost = before.find((href) => !includesUrl(after, href));
  if (lost) changes.push({ what: 'canonical', before: lost, after: after.find((href) => !includesUrl(before, href)) });

  for (const { hreflang, href } of served.alternates) {
    const now = drawn.alternates.filter((link) => link.hreflang.toLowerCase() === hreflang.toLowerCase());
    if (now.some((link) => isSameUrl(link.href, href))) continue;
    changes.push({ what: 'hreflang', before: `${hreflang} ${href}`, after: now[0]?.href });
    // One shows the fault.
    break;
  }
  return {
    changes,
    // Google may not render a page whose HTML says noindex, so that stands.
    noindex: noindex
      ? served.noindex
      : drawn.noindex.map((rule) => (rule.carrier === 'html' ? { ...rule, carrier: 'script' } : rule)),
    canonicals: drawn.canonicals.map((link) =>
      includesUrl(before, link.href) ? link : { ...link, carrier: 'script' },
    ),
  };
}

function includesUrl(urls: readonly string[], url: string): boolean {
  return urls.some((other) => isSameUrl(other, url));
}
