import { Flags } from '@oclif/core';
import { BaseCommand } from '../cli/base-command.js';
import { flagsFor, requiredArg } from '../cli/flags.js';
import { headingOf } from '../options/groups.js';
import { streamRecords } from '../generate/sources/sitemap.js';
import { Destination } from '../report/destination.js';
import { RECORD_FORMATS } from '../report/generate-records.js';

export default class Urls extends BaseCommand {
  static override summary = 'Print the entries of any sitemaps.';
  static override description =
    'Follows robots.txt and indexes, and reads a sitemap only once if it has a gzipped copy. The ndjson and csv forms hold whole entries, as records that generate reads back.';
  static override examples = [
    'sitemapctl urls public/',
    'sitemapctl urls https://www.shop.example --format ndjson > pages.ndjson',
  ];
  static override strict = false;
  static override args = { target: requiredArg('Sitemaps, folders, sites, or - for stdin.') };
  static override flags = {
    ...flagsFor('urls'),
    format: Flags.option({
      options: ['text', 'ndjson', 'csv'] as const,
      summary: 'text (default) is one URL a line.',
      helpGroup: headingOf('output'),
    })(),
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
