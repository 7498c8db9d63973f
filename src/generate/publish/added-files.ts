import { join } from 'node:path';
import { indexNested } from '../../checks/index/nested.js';
import { UsageError } from '../../model/errors.js';
import { sniffSitemap } from '../../parse/sniff.js';
import { fileUnder } from '../../site/folder-listing.js';
import type { GenerateFindings } from '../findings.js';
import type { Suite } from '../plan/suite.js';
import type { SuiteLocation } from '../suite-location.js';
import { readFileStart } from './existing-file.js';
import type { FolderPlan } from './folder-plan.js';

/** What WordPress, its plug-ins and those of frameworks call their index. */
const INDEX_NAME = /\/(wp-sitemap|sitemap[-_]index)\.xml(\.gz)?$/;
const USE_ROBOTS = 'Add the sitemaps that it names, or give it a "Sitemap:" line in robots.txt.';

/** Where an added sitemap would lie in the folder of its site. */
export function fileOfAdded(folder: string, location: SuiteLocation, url: string): string | undefined {
  return url.includes('?') ? undefined : fileUnder(folder, url.slice(location.url.length - 1));
}

/** Looks at the other programs' sitemaps as far as the folder shows them. Nothing is fetched. */
export function checkAddedFiles(
  out: string,
  suites: readonly Suite[],
  { before, after }: FolderPlan,
  findings: GenerateFindings,
): void {
  const own = new Set([...before, ...after].flatMap(({ files }) => files.map((path) => join(out, path))));
  for (const { location, added } of suites) {
    for (const url of added) {
      const path = fileOfAdded(join(out, location.folder), location, url) ?? '';
      if (own.has(path))
        throw new UsageError(
          `--add-sitemap ${url} is a file that generate writes itself. Leave it out, or rename the other program's. Nothing was published.`,
        );
      const start = path === '' ? undefined : readFileStart(path);
      if (start && sniffSitemap(start, path).kind === 'index')
        throw new UsageError(
          `--add-sitemap ${url} is an index, and Google does not follow one inside another. ${USE_ROBOTS} Nothing was published.`,
        );
      if (!start && INDEX_NAME.test(url))
        findings.report(indexNested.id, { message: `By its name, ${url} is an index too`, remedy: USE_ROBOTS, url });
    }
  }
}
