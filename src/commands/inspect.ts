import { Flags } from '@oclif/core';
import { BaseCommand } from '../cli/base-command.js';
import { flagsFor, requiredArg } from '../cli/flags.js';
import { headingOf } from '../options/groups.js';
import { Destination } from '../report/destination.js';
import { renderInspection } from '../report/inspection.js';
import { toJson } from '../report/json.js';
import { terminalDisplay } from '../report/display.js';
import { inspect } from '../run/inspect.js';

/** Those of an audit's flags that bear on one page. */
const SHARED =
  /^(base-url|map|preset|check|now|header|user-agent|timeout|rate|trailing-slash|staging|render|browser|not-found-phrase|media|catalog|baseline|search-console|logs|crawler-ranges|xsd-dir|jobs|allow-host)$/;

export default class Inspect extends BaseCommand {
  static override summary = 'Tell all that is known of one URL.';
  static override description =
    'Shows its sitemaps and lines, robots.txt rule, redirects, canonical, alternates, findings and crawls, or near matches if it is not listed. From a run file it fetches nothing. Given a site or a folder, it reads the sitemaps, and fetches only that page and its alternates.';
  static override examples = [
    'sitemapctl inspect https://www.shop.example/watches run.db',
    'sitemapctl inspect https://www.shop.example/watches dist/ --format json',
  ];
  static override strict = false;
  static override args = {
    url: requiredArg('The URL, or its path if the run has one site.'),
    source: requiredArg('A run file, or targets as for audit.'),
  };
  static override flags = {
    ...Object.fromEntries(Object.entries(flagsFor('audit')).filter(([name]) => SHARED.test(name))),
    format: Flags.option({
      options: ['text', 'json'] as const,
      summary: 'text (default) or json.',
      helpGroup: headingOf('output'),
    })(),
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Inspect);
    const [url = '', ...sources] = argv as string[];
    const options = await this.options(flags);
    const inspection = await this.supervise((hooks) => inspect(url, sources, { ...options, ...hooks }));
    const output = new Destination();
    output.write(
      flags.format === 'json' ? `${toJson(inspection, 2)}\n` : renderInspection(inspection, await terminalDisplay()),
    );
    output.end();
  }
}
