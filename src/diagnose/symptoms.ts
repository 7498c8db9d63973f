import type { SettingCause } from '../model/setting.js';
import type { RunSummary } from '../model/summary.js';

/** The checks whose findings can show each cause. Without one of them, its diagnosis is not made. */
export const SHOWN_BY: Record<SettingCause, readonly string[]> = {
  'site-url': [
    'url/absolute',
    'url/private-host',
    'url/placeholder',
    'url/scope',
    'url/preview-host',
    'page/redirect',
    'page/canonical',
  ],
  'base-path': ['url/directory', 'page/status', 'file/unreadable'],
  slash: ['page/redirect', 'page/canonical', 'page/status'],
  'hidden-site': ['page/noindex'],
  'hidden-pages': ['page/noindex'],
  'locale-sitemaps': ['file/unreferenced'],
  'build-dates': ['lastmod/uniform', 'change/lastmod-churn'],
};

export function showsCause({ findings }: Pick<RunSummary, 'findings'>, cause?: SettingCause): boolean {
  const checks = cause ? SHOWN_BY[cause] : Object.values(SHOWN_BY).flat();
  return findings.some(({ check }) => checks.includes(check));
}

/** Every run asks this, so this file imports nothing. `annotates` says that a report needs the sources of pages. */
export function isWorthDiagnosing(run: RunSummary, annotates: boolean): boolean {
  if (run.command === 'diff' || run.interrupted) return false;
  return showsCause(run) || ((annotates || run.command === 'audit') && run.findings.length > 0);
}
