import { hreflangPageMismatch } from './hreflang/page-mismatch.js';
import { hreflangTargetBroken } from './hreflang/target-broken.js';
import { mediaUnreachable } from './media/unreachable.js';
import { pageCanonical } from './page/canonical.js';
import { pageCanonicalConflict } from './page/canonical-conflict.js';
import { pageCanonicalMissing } from './page/canonical-missing.js';
import { pageNoindex } from './page/noindex.js';
import { pageOrphan } from './page/orphan.js';
import type { PageCheck } from './page/page-check.js';
import { pageRedirect } from './page/redirect.js';
import { pageSoft404 } from './page/soft-404.js';
import { pageStatus } from './page/status.js';
import { pageTooLarge } from './page/too-large.js';
import { pageUnlisted } from './page/unlisted.js';

export const pageChecks: readonly PageCheck[] = [
  pageStatus,
  pageRedirect,
  pageNoindex,
  pageCanonical,
  pageCanonicalConflict,
  pageCanonicalMissing,
  pageSoft404,
  pageTooLarge,
  hreflangTargetBroken,
  hreflangPageMismatch,
  mediaUnreachable,
  pageUnlisted,
  pageOrphan,
];
