import type { SettingCause } from '../model/setting.js';
import type { RunSummary } from '../model/summary.js';

// Every run loads this file to learn whether it needs the rest of the folder, so it imports only types.

/** The checks whose findings can show each cause. Without one of them, its diagnosis is not made. */
const SHOWN_BY: Record<SettingCause, readonly string[]> = {
  'site-url': [
    'url/absolute',
    'url/private-host',
    'url/placeholder',
    'url/scope',
    'url/preview-host',
    'page/redirect',
    'page/canonical',
  ],
  'base-path': ['url/base-path', 'url/directory', 'page/status', 'file/unreadable'],
  'added-path': ['page/status', 'file/unreadable', 'page/canonical'],
  slash: ['page/redirect', 'page/canonical', 'page/status'],
  'hidden-site': ['page/noindex'],
  'hidden-pages': ['page/noindex'],
  'locale-sitemaps': ['file/unreferenced'],
  'build-dates': ['lastmod/uniform', 'change/lastmod-churn'],
};

export function showsCause(run: RunSummary, cause?: SettingCause): boolean {
  const checks = cause ? SHOWN_BY[cause] : Object.values(SHOWN_BY).flat();
  if ((cause ?? 'base-path') === 'base-path' && listsNoOwnPage(run)) return true;
  if ((cause ?? 'site-url') === 'site-url' && run.totals.entries === 0) return true;
  return run.findings.some(({ check }) => checks.includes(check));
}

/**
 * Whether listed URLs went unchecked because they are outside the site. Such a run may have no finding to show that.
 */
export function listsNoOwnPage({ pages }: RunSummary): boolean {
  return pages?.unchecked.some(({ code }) => code === 'other-site') ?? false;
}

/**
 * Whether to look for the source files of findings. `annotates` says that a report of this run needs them. An audit
 * also records them for errors and warnings, since such a report may be made from its saved result later.
 */
export function needsSources({ command, findings }: RunSummary, annotates: boolean): boolean {
  return findings.some(({ severity }) => annotates || (command === 'audit' && severity !== 'info'));
}
