import type { SiteProject } from '../project/site-project.js';
import { type Diagnosis, type Evidence, faultsOf, publicUrlOf } from './evidence.js';

/** Some generators write no sitemap at all until they are given the site's URL. */
export function diagnoseSkippedSitemap(evidence: Evidence, { generator, files }: SiteProject): Diagnosis | undefined {
  const faults = faultsOf(evidence, 'file/unreadable');
  if (evidence.entries > 0 || faults.length === 0 || !generator.skipsSitemap?.(files)) return undefined;
  return {
    title: "The site's URL is not set, so no sitemap was built",
    symptom: { siteUrl: publicUrlOf(evidence.site), paths: [] },
    faults,
  };
}
