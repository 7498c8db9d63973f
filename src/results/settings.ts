import { sum } from '../model/counter.js';
import type { Result } from '../model/result.js';

type Run = Pick<Result, 'coverage' | 'scope' | 'sites' | 'templates'>;

/** How many pages of a site a count of page faults is a share of. */
export function countJudgedPages({ coverage, scope, sites, templates }: Run, baseUrl: string | undefined): number {
  const own = templates.filter(({ template }) => sites.length <= 1 || template.startsWith(baseUrl ?? ''));
  // Pages that were chosen are no sample: their faults say nothing of the others.
  if (scope) return sum(own, ({ urls }) => urls);
  return sites.length <= 1 ? coverage.pagesChecked : sum(own, ({ checked }) => checked);
}
