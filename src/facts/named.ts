import type { Page } from '../model/page.js';
import { headerOf, type Served } from '../model/served.js';
import { clip } from '../model/wording.js';
import { judgeAppFrame } from '../parse/html/app-frame.js';
import { readContent, readModified } from '../parse/html/content.js';
import { digestWording } from '../parse/html/wording-digest.js';
import { packSource } from '../store/page-source.js';
import { readArticle } from './article.js';
import { readContentDigest } from './content/content-digest.js';
import { readPageContent } from './content/page-content.js';
import { type HtmlDocument, resolveReference } from './indexing.js';

/** What a fact is read from. `document` is there for a 2xx with HTML. */
interface Source {
  served: Served;
  page: Page;
  document: HtmlDocument | undefined;
  toPublic: (href: string) => string;
}

/**
 * The facts of a page that are read only when a check names them in its `needs`. A value must be plain JSON, since it
 * crosses threads and waits on disk. Undefined means that the page has none.
 */
export const NAMED_FACTS = {
  /** Of the `html` element. */
  lang: ({ document }) => shorten(document?.signals.lang?.trim(), 50),

  /** When the page says that it last changed, as it spells that. */
  modified: ({ document }) => shorten(document && readModified(document.html), 100),

  /** What its videos are to be called. */
  headline({ document }) {
    const content = document && readContent(document.html, document.base);
    return content && { h1: shorten(content.h1, 1000), itemDescription: shorten(content.itemDescription, 4000) };
  },

  /** Where its links lead, each target once. */
  anchors({ document, toPublic }) {
    if (!document) return undefined;
    const followed = new Map<string, boolean>();
    for (const anchor of document.signals.anchors) {
      const href = resolveReference(anchor.href, document.base);
      if (href) followed.set(href, followed.get(href) === true || !(anchor.nofollow || document.nofollow));
    }
    return [...followed].map(([href, follow]) => ({ href: toPublic(href), ...(!follow && { nofollow: true }) }));
  },

  /** What `generate` makes an entry from. */
  content: ({ served, document, toPublic }) => document && readPageContent(document, served.url, toPublic),

  /** By which a later run tells whether the content has changed. */
  digest: ({ served, page, document, toPublic }) => document && readContentDigest(served, page, document, toPublic),

  /** When it was published, if it says that it is an article. */
  article: ({ served, document }) => document && readArticle(document, served.url),

  /** Whether it is only the frame into which an app draws. */
  appFrame: ({ document }) => document && judgeAppFrame(document.html),

  /** Equal for the copies of a page that differ only in numbers, or in the address that they repeat. */
  wording: ({ served, document }) =>
    document && digestWording(document.html, [served.url, ...document.signals.anchors.map(({ href }) => href)]),

  /** Its headers and HTML, packed, for custom checks. */
  source({ served, document }) {
    // The source is saved with --state, where a session must not end up.
    const names = Object.keys(served.headers).filter((name) => name !== 'set-cookie');
    const headers = Object.fromEntries(names.map((name) => [name, headerOf(served, name)]));
    return packSource({ headers, html: document?.html });
  },
} satisfies Record<string, (source: Source) => unknown>;

export type NamedFact = keyof typeof NAMED_FACTS;

/** A page, with those of the named facts that were asked for. */
export type PageWith<Name = NamedFact> = Page & {
  readonly [Fact in Name & NamedFact]?: ReturnType<(typeof NAMED_FACTS)[Fact]>;
};

export function isNamedFact(name: string): name is NamedFact {
  return name in NAMED_FACTS;
}

function shorten(text: string | undefined, length: number): string | undefined {
  return text ? clip(text, length) : undefined;
}
