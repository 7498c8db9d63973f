import { HIDDEN_HOME } from '../checks/page/noindex.js';
import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { type Diagnosis, type Evidence, type Fault, faultsOf, listPaths, publicUrlOf } from './evidence.js';

/** Every page is noindex. */
export function diagnoseHiddenSite(evidence: Evidence): Diagnosis | undefined {
  const { site } = evidence;
  const faults = listNoindex(evidence);
  if (!isWholeSite(evidence, faults)) return undefined;
  return {
    title: 'The whole site is kept out of search engines',
    symptom: { siteUrl: publicUrlOf(site), paths: listPaths(site, faults) },
    faults,
  };
}

/** Some pages are noindex on purpose, and the sitemap lists them all the same. */
export function diagnoseHiddenPages(evidence: Evidence): Diagnosis | undefined {
  const { site } = evidence;
  const faults = listNoindex(evidence);
  const paths = listPaths(site, faults);
  // Nobody hides a home page on purpose, so taking it out of the sitemap would be bad advice.
  if (paths.length === 0 || paths.includes('') || isWholeSite(evidence, faults)) return undefined;
  return { title: 'The sitemap lists pages that are noindex', symptom: { siteUrl: publicUrlOf(site), paths }, faults };
}

/** A rule for one crawler alone has that crawler as its value. */
function listNoindex(evidence: Evidence): Fault[] {
  return faultsOf(evidence, 'page/noindex').filter(({ found }) => found === undefined);
}

function isWholeSite({ site, pages }: Evidence, faults: Fault[]): boolean {
  if (faults.some(({ reason }) => reason === HIDDEN_HOME.reason)) return true;
  const hidden = sum(faults, ({ count }) => count);
  return isSiteWide('hidden-site', hidden, pages) && (hidden > 1 || listPaths(site, faults).every((path) => !path));
}
