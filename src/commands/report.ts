import { BaseCommand } from '../cli/base-command.js';
import { flagsFor, requiredArg, unusedNowFlag } from '../cli/flags.js';
import { ProgressDisplay } from '../cli/progress.js';
import { exitCodeOf } from '../model/verdict.js';
import type { Config } from '../options/types.js';
import { requestsOf } from '../report/requests.js';
import { refuseLoneFailOn } from '../run/record.js';
import { reportSaved } from '../run/report.js';

export default class Report extends BaseCommand {
  static override summary = 'Render saved results in any format, and merge the results of shards.';
  static override description = 'It fetches nothing, and exits with the verdict of the result.';
  static override examples = [
    'sitemapctl report result.json --format html=audit.html',
    'sitemapctl report shard-*.json --format markdown',
    'sitemapctl report june.db --since may.db --format pages=pages.csv',
  ];
  static override strict = false;
  static override args = {
    result: requiredArg(
      'What --format json or sqlite wrote: one file, or one for each shard. - reads JSON from standard input.',
    ),
  };
  static override flags = { ...flagsFor('report'), now: unusedNowFlag };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Report);
    const { format, historyKeep, verbose, quiet, maxExamples } = await this.options(flags);
    // From flags only: the config's are meant for the run, and showing a result must not add it to a history.
    const { since, history, hosting, 'fail-on': failOn } = flags as Config & { 'fail-on'?: Config['failOn'] };
    const settings = {
      since,
      history,
      historyKeep,
      failOn,
      hosting,
      verbose,
      quiet,
      maxExamples,
      onProgress: new ProgressDisplay().update,
    };
    refuseLoneFailOn(settings);
    process.exitCode = exitCodeOf(await reportSaved(argv as string[], requestsOf([format ?? []].flat()), settings));
  }
}
