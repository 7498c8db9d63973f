import { relative, sep } from 'node:path';
import { localePrefixOf } from '../model/template.js';
import { type Diagnosis, type Evidence, faultsOf, pathBelow, publicUrlOf } from './evidence.js';

/** Each language has a sitemap in its folder, and nothing names those. */
export function diagnoseLocaleSitemaps(evidence: Evidence): Diagnosis | undefined {
  const { site } = evidence;
  const paths = site.unreferenced.map((file) => relative(site.folder ?? '', file).replaceAll(sep, '/'));
  const locales = paths.map((path) => localePrefixOf(`/${path}`));
  const unnamed = faultsOf(evidence, 'file/unreferenced');
  if (unnamed.length === 0 || locales.includes('')) return undefined;
  const isInLocale = (url = ''): boolean => locales.includes(localePrefixOf(`/${pathBelow(site, url)}`));
  const alternates = faultsOf(evidence, 'hreflang/target-missing').filter(({ examples }) =>
    examples.every(({ subject }) => isInLocale(subject)),
  );
  return {
    title: 'Nothing names the sitemaps of the other languages',
    symptom: { siteUrl: publicUrlOf(site), paths },
    faults: [...unnamed, ...alternates],
  };
}
