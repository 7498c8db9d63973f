import { changeSettings } from '../changes/settings.js';
import { UsageError } from '../model/errors.js';
import type { SitemapContent } from '../model/sitemap-content.js';
import type { RunSummary } from '../model/summary.js';
import { chooseTargets } from '../options/targets.js';
import type { LintOptions } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { createContact } from '../site/targets.js';
import { readGiven } from '../sitemaps/discovery/given.js';
import { withCheckedSitemaps } from './check-sitemaps.js';
import type { RunRecord } from './record.js';

export async function lint(
  paths: string | SitemapContent | readonly (string | SitemapContent)[],
  options: LintOptions,
  record: RunRecord,
): Promise<RunSummary> {
  const contact = createLintContact([paths].flat(), options);
  const changes = changeSettings(contact, options);
  const checks = await record.openChecks(options);
  const fixes = options.fix && (await (await import('../fix/fix-files.js')).fixFiles(contact, checks.levels, options));
  return withCheckedSitemaps({ contact, checks, changes }, options, (set, reports) =>
    record.summarize(set, checks, { command: 'lint', ...reports, ...(fixes && { fixes }) }, options),
  );
}

function createLintContact(inputs: readonly (string | SitemapContent)[], options: LintOptions): Contact {
  const paths = inputs.filter((input) => typeof input === 'string');
  const given = readGiven(inputs.filter((input) => typeof input !== 'string'));
  if (given.size === 0) return createContact(chooseTargets(paths, options), { offline: true });
  if (paths.length > 0) throw new UsageError('lint() takes paths or files in memory, not both at once.');
  if (options.fix) throw new UsageError('--fix rewrites files on disk, so it cannot repair those in memory.');
  return { targets: [...given.keys()], offline: true, given };
}
