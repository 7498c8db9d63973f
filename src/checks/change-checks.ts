import { lastmodBackwards } from './change/lastmod-backwards.js';
import { lastmodChurn } from './change/lastmod-churn.js';
import { removedWithoutRedirect } from './change/removed-without-redirect.js';
import { urlDrop } from './change/url-drop.js';
import type { CheckInfo } from './check.js';

/** The checks that compare the sitemaps with the previous ones. engine/changes runs them. */
export const changeChecks: readonly CheckInfo[] = [urlDrop, removedWithoutRedirect, lastmodChurn, lastmodBackwards];

export function isChangeCheck(id: string): boolean {
  return id.startsWith('change/');
}
