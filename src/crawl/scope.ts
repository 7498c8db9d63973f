import { UsageError } from '../model/errors.js';
import { pageChooser } from '../model/glob.js';
import type { Scope } from '../model/history.js';
import type { AuditOptions, RunChoice } from '../options/types.js';
import type { EarlierOutcome } from '../results/run-file/recheck.js';

/** Which listed pages an audit is asked about. */
export interface PageScope {
  summary: Scope;
  /** Whether `include` and `exclude` leave a URL in, listed or not. */
  isChosen: (href: string) => boolean;
  /** `failed` ones are fetched even if they are not in the sample. */
  choose: (href: string) => 'notIncluded' | EarlierOutcome;
}

/** Undefined when the options leave every page in. */
export async function openScope(options: AuditOptions & RunChoice): Promise<PageScope | undefined> {
  const { recheck, followLinks, only } = options;
  const [include, exclude] = [only?.include ?? options.include, only?.exclude ?? options.exclude];
  const summary = {
    ...(include?.length && { include }),
    ...(exclude?.length && { exclude }),
    ...(recheck && { recheck }),
  };
  if (Object.keys(summary).length === 0) return undefined;
  if (followLinks && recheck)
    throw new UsageError('--follow-links needs every page, so it cannot go with --recheck. Run it apart.');
  const isChosen = pageChooser({ include, exclude });
  const outcomeOf =
    recheck === undefined ? undefined : (await import('../results/run-file/recheck.js')).readOutcomes(recheck);
  return { summary, isChosen, choose: (href) => (isChosen(href) ? (outcomeOf?.(href) ?? 'untried') : 'notIncluded') };
}
