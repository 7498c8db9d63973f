import type { RootCause } from '../../model/finding.js';
import { isPage } from '../../model/page.js';
import type { PageContext } from '../context.js';
import type { Detail } from '../report.js';
import { pageCanonical } from './canonical.js';
import { pageNoindex } from './noindex.js';
import { pageRedirect } from './redirect.js';
import { pageStatus } from './status.js';

/** Why another listed page cannot be indexed, in the words of its own finding. Faults of links to it are its side effects. */
export function findListedFault(href: string, context: PageContext): RootCause | undefined {
  const page = context.isListed(href) ? context.visitUnlessIndexable(href) : undefined;
  if (!isPage(page)) return undefined;
  for (const check of [pageStatus, pageRedirect, pageNoindex, pageCanonical]) {
    const found: Detail[] = [];
    check.page?.(page, (detail) => found.push(detail), { ...context, hasNews: false });
    const [fault] = found;
    if (fault) return fault.causedBy ?? { check: check.id, reason: fault.reason };
  }
  return undefined;
}
