import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { agreedOn, type Diagnosis, type Evidence, faultsOf, listPaths } from './evidence.js';

/** The URLs have a path after the site's address that the canonicals of their pages lack. */
export function diagnoseCanonicalPath(evidence: Evidence): Diagnosis | undefined {
  const { site } = evidence;
  const listedUrl = site.baseUrl;
  if (listedUrl === undefined) return undefined;
  const faults = faultsOf(evidence, 'page/canonical');
  const starts = faults.flatMap(({ pages }) =>
    pages.map(({ url, value = '' }) => {
      const path = url.slice(listedUrl.length);
      return url.startsWith(listedUrl) && value.endsWith(`/${path}`)
        ? value.slice(0, value.length - path.length)
        : undefined;
    }),
  );
  const siteUrl = agreedOn(starts);
  const affected = sum(faults, ({ urls }) => urls);
  // The path may even have been joined to the host's name, without a slash.
  if (!siteUrl || !listedUrl.startsWith(siteUrl.slice(0, -1))) return undefined;
  if (!isSiteWide('added-path', affected, evidence.pages)) return undefined;
  return {
    title: `The URLs start with ${listedUrl}, and their pages name themselves under ${siteUrl}`,
    symptom: { siteUrl, listedUrl, paths: listPaths(site, faults) },
    faults,
    ...(listedUrl.startsWith(siteUrl) && {
      alternative: `If the site is at ${listedUrl}, give the generator that URL too.`,
    }),
    needsOwnAdvice: true,
  };
}
