import type { Generator } from './generator.js';
import { GENERATORS } from './generators.js';

/** Text of a built or live site. */
export interface Samples {
  /** The HTML of a page, or of a few. */
  page?: string;
  /** The first lines of some sitemaps. */
  sitemaps: string[];
}

function marksPage({ marks }: Generator, { page }: Samples): boolean {
  return page !== undefined && !!marks.page?.test(page);
}

function marksSitemap({ marks }: Generator, { sitemaps }: Samples): boolean {
  return sitemaps.some((text) => marks.sitemap?.test(text));
}

/** The generator that the text shows. Undefined when none does, or when the pages and the sitemaps disagree. */
export function findMarked(samples: Samples): Generator | undefined {
  const ofPage = GENERATORS.filter((generator) => marksPage(generator, samples));
  const ofSitemap = GENERATORS.filter((generator) => marksSitemap(generator, samples));
  const ofBoth = ofSitemap.find((one) => ofPage.some((other) => isBuiltOn(one, other)));
  if (ofBoth) return ofBoth;
  if (ofPage.length > 0 && ofSitemap.length > 0) return undefined;
  // An add-on such as next-sitemap may share the marks of its framework. Without its own mark, only the framework
  // counts.
  const all = ofPage.length > 0 ? ofPage : ofSitemap;
  const [only, other] = all.filter((one) => !all.some((base) => base !== one && isBuiltOn(one, base)));
  return other ? undefined : only;
}

/** Whether `generator` is `base`, or `base` with an add-on, as next-sitemap is to Next.js. */
export function isBuiltOn(generator: Generator, base: Generator): boolean {
  return generator === base || !!base.packages?.every((name) => generator.packages?.includes(name));
}
