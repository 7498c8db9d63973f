import { canonicalsOf, type Page, type PageAlternate, urlKey } from '../model/page.js';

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
  const [wasNamed, isNamed] = [includedIn(before), includedIn(after)];
  const lost = before.find((href) => !isNamed(href));
  if (lost) changes.push({ what: 'canonical', before: lost, after: after.find((href) => !wasNamed(href)) });

  const kept = new Set(drawn.alternates.map(alternateKey));
  // The first lost alternate is enough to report.
  const gone = served.alternates.find((link) => !kept.has(alternateKey(link)));
  if (gone) {
    const now = drawn.alternates.find(({ hreflang }) => hreflang.toLowerCase() === gone.hreflang.toLowerCase());
    changes.push({ what: 'hreflang', before: `${gone.hreflang} ${gone.href}`, after: now?.href });
  }
  return {
    changes,
    // Google may not render a page whose HTML says noindex, so that stands.
    noindex: noindex
      ? served.noindex
      : drawn.noindex.map((rule) => (rule.carrier === 'html' ? { ...rule, carrier: 'script' } : rule)),
    canonicals: drawn.canonicals.map((link) => (wasNamed(link.href) ? link : { ...link, carrier: 'script' })),
  };
}

function includedIn(urls: readonly string[]): (url: string) => boolean {
  const keys = new Set(urls.map(urlKey));
  return (url) => keys.has(urlKey(url));
}

function alternateKey({ hreflang, href }: PageAlternate): string {
  return `${hreflang.toLowerCase()} ${urlKey(href)}`;
}
