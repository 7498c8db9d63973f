import { HIDDEN_HOME } from '../checks/page/noindex.js';
import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { counted } from '../model/wording.js';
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
    // A noindex in a header alone is the host's doing, as on a staging server.
    inPage: /<meta\s[^>]*\b(?:noindex|content=["']?none)\b/i,
  };
}

/** Some pages are noindex on purpose, and the sitemap lists them all the same. */
export function diagnoseHiddenPages(evidence: Evidence): Diagnosis | undefined {
  const { site } = evidence;
  const faults = listNoindex(evidence);
  const paths = listPaths(site, faults);
  // Nobody hides a home page on purpose, so taking it out of the sitemap would be bad advice.
  if (paths.length === 0 || paths.includes('') || isWholeSite(evidence, faults)) return undefined;
  const more = sum(faults, ({ urls }) => urls) - paths.length;
  const rest = more > 0 ? `Do the same for ${counted(more, 'more page')}, which --format csv lists. ` : '';
  return {
    title: 'The sitemap lists pages that are noindex',
    symptom: { siteUrl: publicUrlOf(site), paths },
    faults,
    alternative: `${rest}If a page should be found, remove its noindex instead.`,
  };
}

/** The noindex faults that apply to all crawlers. One for a single crawler has that crawler's name as its `value`. */
function listNoindex(evidence: Evidence): Fault[] {
  return faultsOf(evidence, 'page/noindex').filter(({ pages }) => pages.every(({ value }) => value === undefined));
}

function isWholeSite({ site, pages }: Evidence, faults: Fault[]): boolean {
  if (faults.some(({ reason }) => reason === HIDDEN_HOME.reason)) return true;
  const hidden = sum(faults, ({ count }) => count);
  return isSiteWide('hidden-site', hidden, pages) && (hidden > 1 || listPaths(site, faults).every((path) => !path));
}
