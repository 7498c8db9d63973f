import { UsageError } from '../model/errors.js';
import { pageChooser } from '../model/glob.js';
import type { Scope } from '../model/history.js';
import type { AuditOptions } from '../options/types.js';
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
export async function openScope({
  include,
  exclude,
  recheck,
  followLinks,
}: AuditOptions): Promise<PageScope | undefined> {
  const summary = {
    ...(include?.length && { include }),
    ...(exclude?.length && { exclude }),
    ...(recheck && { recheck }),
  };
  const [first] = Object.keys(summary);
  if (first === undefined) return undefined;
  if (followLinks)
    throw new UsageError(`--follow-links needs every page, so it cannot go with --${first}. Run it apart.`);
  const isChosen = pageChooser({ include, exclude });
  const outcomeOf =
    recheck === undefined ? undefined : (await import('../results/run-file/recheck.js')).readOutcomes(recheck);
  return { summary, isChosen, choose: (href) => (isChosen(href) ? (outcomeOf?.(href) ?? 'untried') : 'notIncluded') };
}
