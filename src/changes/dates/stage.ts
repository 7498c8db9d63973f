import type { CheckRunner } from '../../findings/check-runner.js';
import type { Result } from '../../model/result.js';
import { counted } from '../../model/wording.js';
import type { Comparison } from '../comparison.js';
import { hasEarlierPages, readEarlierPages } from '../earlier-pages.js';
import type { ChangeSettings } from '../settings.js';
import { ComparedPages } from './compared-pages.js';
import { DateJudge } from './date-judge.js';
import { Edits } from './edits.js';

/** Checks that the `lastmod` of each fetched page has moved if, and only if, its content has changed. */
export async function proveDates(
  comparison: Comparison,
  checks: CheckRunner,
  { sitemaps: { jobs, signal }, history }: ChangeSettings,
): Promise<Pick<Result, 'dateProofs'>> {
  const { set, previous, pages } = comparison;
  if (!pages?.plan.hasDates || !checks.ready().some(({ needs }) => needs.includes('earlier-pages'))) return {};
  const { now, coverage, templates } = checks;
  const edits = new Edits(pages.plan.size, new Map(templates.list().map(({ template, urls }) => [template, urls])));
  const compared = new ComparedPages(set.store, pages, edits);
  try {
    for (const one of previous.filter(hasEarlierPages))
      for await (const page of readEarlierPages(one, { now, jobs, signal, isWanted: compared.isWanted }))
        compared.add(page);
    // With only some of the pages compared, a change of the template could be taken for edits.
    if (signal?.aborted) return {};
    const wasListed = (href: string): boolean => previous.some(({ store }) => store.find(href) >= 0);
    const { unknown, renderedOnce } = compared.countMissed(wasListed);
    if (unknown > 0)
      coverage.havePartly('earlier-pages', `the earlier content of ${counted(unknown, 'page')} is unknown`);
    if (renderedOnce > 0)
      coverage.havePartly(
        'earlier-pages',
        `only one of the two runs rendered ${counted(renderedOnce, 'page')} (--render)`,
      );
    for (const [listing, { difference }] of compared.values()) if (difference) edits.tally(listing, difference);

    const dates = new DateJudge(comparison, checks, history);
    for (const [listing, page] of compared.values()) {
      const dated = pages.plan.entriesOf(listing).filter(({ lastmod }) => lastmod !== undefined);
      const [entry] = dated;
      // A URL whose entries have different dates is skipped, since nobody knows which of them counts.
      if (entry && dated.every(({ lastmod }) => lastmod === entry.lastmod))
        await dates.judge(entry, page, page.difference && edits.find(listing, page.difference));
    }
    return dates.proofs.size > 0 ? { dateProofs: [...dates.proofs.values()] } : {};
  } finally {
    compared.close();
  }
}
