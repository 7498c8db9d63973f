import { Flags } from '@oclif/core';
import { BaseCommand } from '../cli/base-command.js';
import { flagsFor, requiredArg, unusedNowFlag } from '../cli/flags.js';
import { headingOf } from '../options/groups.js';
import { EXIT } from '../model/verdict.js';
import { Destination } from '../report/destination.js';
import { toJson } from '../report/json.js';
import { renderSubmission } from '../report/submission.js';
import { submit, type SubmitOptions } from '../submit/submit.js';

export default class Submit extends BaseCommand {
  static override summary = 'Send added, modified and removed URLs to IndexNow.';
  static override description =
    'Run it after the deploy. Each host must publish the key as the only content of /<key>.txt. Bing, Yandex and others share what IndexNow receives; Google does not take part.';
  static override examples = [
    'sitemapctl submit dist --against previous-dist --dry-run',
    'sitemapctl submit https://www.shop.example --all --key 0123456789abcdef',
  ];
  static override strict = false;
  static override args = { target: requiredArg('The new sitemaps: a site, a URL, a folder or a file.') };
  static override flags = {
    ...flagsFor('submit'),
    format: Flags.option({
      options: ['text', 'json'] as const,
      summary: 'How to print the outcome. Default: text.',
      helpGroup: headingOf('output'),
    })(),
    now: unusedNowFlag,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Submit);
    const options: SubmitOptions = await this.options(flags);
    options.key ??= process.env.INDEXNOW_KEY?.trim() || undefined;
    const submission = await this.supervise((hooks) => submit(argv as string[], { ...options, ...hooks }));
    const stdout = new Destination();
    stdout.write(flags.format === 'json' ? `${toJson(submission, 2)}\n` : renderSubmission(submission));
    stdout.end();
    process.exitCode = EXIT[submission.verdict];
  }
}
