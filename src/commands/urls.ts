import { Args, Flags } from '@oclif/core';
import { BaseCommand } from '../cli/base-command.js';
import { siteFlags } from '../cli/flags.js';
import { requestFlags } from '../cli/page-flags.js';
import { streamRecords } from '../generate/sources/sitemap.js';
import { Destination } from '../report/destination.js';
import { RECORD_FORMATS } from '../report/generate-records.js';

export default class Urls extends BaseCommand {
  static override summary = 'Print the entries of any sitemaps.';
  static override description =
    'Follows robots.txt and indexes, and reads a gzip twin once. The ndjson and csv forms hold whole entries, as records that generate reads back.';
  static override examples = [
    '<%= config.bin %> urls public/',
    '<%= config.bin %> urls https://www.shop.example --format ndjson > pages.ndjson',
  ];
  static override strict = false;
  static override args = {
    target: Args.string({
      description: 'Sitemaps, folders, sites, or - for stdin.',
      required: true,
      ignoreStdin: true,
    }),
  };
  static override flags = {
    format: Flags.option({
      options: ['text', 'ndjson', 'csv'] as const,
      summary: 'text (default) is one URL a line.',
    })(),
    ...siteFlags,
    ...requestFlags,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Urls);
    const options = await this.options(flags);
    const { header, line } = RECORD_FORMATS[flags.format ?? 'text'];
    const output = new Destination();
    let entries = 0;
    try {
      await this.supervise(async ({ signal }) => {
        for await (const { record } of streamRecords(argv as string[], { ...options, signal })) {
          output.write((entries++ === 0 ? header : '') + line(record));
        }
      });
    } finally {
      output.end();
    }
  }
}
