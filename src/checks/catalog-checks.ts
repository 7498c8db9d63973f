import type { CatalogCheck } from './catalog/catalog-check.js';
import { missing } from './catalog/missing.js';
import { removedListed } from './catalog/removed-listed.js';
import { violation } from './layout/violation.js';

export const catalogChecks: readonly CatalogCheck[] = [removedListed, missing, violation];
