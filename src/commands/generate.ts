import { BaseCommand } from '../cli/base-command.js';
import { printFailure } from '../cli/failure.js';
import { flagsFor, optionalArg } from '../cli/flags.js';
import { generate } from '../generate/generate.js';
import { UsageError } from '../model/errors.js';
import { EXIT } from '../model/verdict.js';
import { openSummaries } from '../report/generate-outputs.js';

export default class Generate extends BaseCommand {
  static override summary = 'Write checked sitemaps from records, a feed or a site.';
  static override description =
    'Records can be NDJSON, JSON, CSV, TSV, xlsx or a list of URLs, gzipped or not. Nothing is published unless every entry passes the checks of lint, and files that did not change are not touched.';
  static override examples = [
    'sitemapctl generate pages.csv --base-url https://www.shop.example/ --out public',
    'sitemapctl generate catalog.ndjson.gz --layout shop --out public --dry-run',
    'sitemapctl generate dist --from html --base-url https://www.shop.example/ --out dist',
    "sitemapctl generate dist --from html --base-url https://www.shop.example/ --out dist --exclude '/admin/*' --lastmod git --sources '/*=src/pages/*.md'",
  ];
  static override strict = false;
  static override args = { input: optionalArg('Record files, or what --from reads. Default: stdin.') };
  static override flags = flagsFor('generate');

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Generate);
    const options = await this.options(flags);
    if (argv.length === 0 && process.stdin.isTTY) throw new UsageError('Name a record file, or pipe records in.');
    const formats = [options.format ?? []].flat();
    // Reports that the config sends to files are those of lint and audit.
    const summarize = openSummaries(flags.format ? formats : formats.filter((name) => /^json(=-)?$/.test(name)));
    const inputs = argv.length > 0 ? (argv as string[]) : ['-'];
    const result = await this.supervise((hooks) => generate(inputs, { ...options, ...hooks }));
    for (const failure of await summarize(result))
      printFailure(`${failure}\nThe sitemaps were published to ${result.out}.`);
    process.exitCode = EXIT[result.verdict];
  }
}
