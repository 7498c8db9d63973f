import { changeSettings } from '../changes/settings.js';
import { UsageError } from '../model/errors.js';
import type { SitemapContent } from '../model/sitemap-content.js';
import type { RunSummary } from '../model/summary.js';
import type { LintOptions } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { createContact } from '../site/targets.js';
import { readGiven } from '../sitemaps/discovery/given.js';
import { withCheckedSitemaps } from './check-sitemaps.js';
import { chooseTargets, reportChoice } from './choose-targets.js';
import type { TargetChoice } from './found-targets.js';
import type { RunRecord } from './record.js';

export async function lint(
  paths: string | SitemapContent | readonly (string | SitemapContent)[],
  given: LintOptions,
  record: RunRecord,
): Promise<RunSummary> {
  const { contact, ...choice } = await chooseInputs([paths].flat(), given);
  const { options } = choice;
  const changes = changeSettings(contact, options);
  const checks = await record.openChecks(options);
  reportChoice(choice, checks.coverage);
  const fixes = options.fix && (await (await import('../fix/fix-files.js')).fixFiles(contact, checks.levels, options));
  const history = record.historyAt(checks.now);
  return withCheckedSitemaps(
    { contact, checks, changes: { ...changes, history } },
    options,
    async (set, reports, compare) =>
      record.summarize(
        set,
        checks,
        { command: 'lint', ...reports, ...(await compare()), ...(fixes && { fixes }) },
        options,
      ),
  );
}

async function chooseInputs(
  inputs: readonly (string | SitemapContent)[],
  options: LintOptions,
): Promise<TargetChoice<LintOptions> & { contact: Contact }> {
  const paths = inputs.filter((input) => typeof input === 'string');
  const given = readGiven(inputs.filter((input) => typeof input !== 'string'));
  if (given.size === 0) {
    const choice = await chooseTargets(paths, options, 'lint');
    return { ...choice, contact: createContact(choice.targets, { offline: true }) };
  }
  if (paths.length > 0) throw new UsageError('lint() takes paths or files in memory, not both at once.');
  if (options.fix) throw new UsageError('--fix rewrites files on disk, so it cannot repair those in memory.');
  const targets = [...given.keys()];
  return { targets, options, obstacles: [], contact: { targets, offline: true, given } };
}
