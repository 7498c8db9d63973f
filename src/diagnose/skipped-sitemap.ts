import type { SiteProject } from '../project/site-project.js';
import { type Diagnosis, type Evidence, faultsOf, publicUrlOf } from './evidence.js';

/** Some generators write no sitemap, or an empty one, until they are given the site's URL. */
export function diagnoseSkippedSitemap(evidence: Evidence, { generator, files }: SiteProject): Diagnosis | undefined {
  const faults = faultsOf(evidence, 'file/unreadable', 'file/empty');
  if (evidence.entries > 0 || faults.length === 0 || !generator.skipsSitemap?.(files)) return undefined;
  return {
    title: "The site's URL is not set, so no page is listed",
    symptom: { siteUrl: publicUrlOf(evidence.site), paths: [] },
    faults,
  };
}
