import { Args } from '@oclif/core';
import { BaseCommand, EXIT } from '../cli/base-command.js';
import { generateFlags } from '../cli/generate-flags.js';
import { generate } from '../generate/generate.js';
import { UsageError } from '../model/errors.js';
import { openSummaries } from '../report/generate-outputs.js';

export default class Generate extends BaseCommand {
  static override summary = 'Write a checked sitemap suite from records, a feed or a site.';
  static override description =
    'Records can be NDJSON, JSON, CSV, TSV, xlsx or a list of URLs, gzipped or not. Nothing is published unless every entry passes the checks of lint, and files that did not change are not touched.';
  static override examples = [
    '<%= config.bin %> generate pages.csv --base-url https://www.shop.example/ --out public',
    '<%= config.bin %> generate catalog.ndjson.gz --layout shop --out public --dry-run',
    '<%= config.bin %> generate dist --from html --base-url https://www.shop.example/ --out dist',
  ];
  static override strict = false;
  static override args = {
    input: Args.string({ description: 'Record files, or what --from reads. Default: stdin.', ignoreStdin: true }),
  };
  static override flags = { ...generateFlags };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Generate);
    const options = await this.options(flags);
    if (argv.length === 0 && process.stdin.isTTY) throw new UsageError('Name a record file, or pipe records in.');
    // Reports that the config sends to files are those of lint and audit.
    const configured = [options.format ?? []].flat().filter((name) => name === 'json');
    const summarize = openSummaries(flags.format ?? configured);
    const inputs = argv.length > 0 ? (argv as string[]) : ['-'];
    const result = await this.supervise((hooks) => generate(inputs, { ...options, ...hooks }));
    await summarize(result);
    process.exitCode = EXIT[result.verdict];
  }
}
