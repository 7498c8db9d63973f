import { CheckingCommand } from '../cli/checking-command.js';
import { flagsFor, requiredArg } from '../cli/flags.js';
import { diff } from '../run/diff.js';

export default class Diff extends CheckingCommand {
  static override summary = 'Show the URLs added, removed and modified between two targets.';
  static override description =
    'A URL is modified when its lastmod differs. The change/* checks decide the exit code; csv and ndjson have a row for every changed URL. If the new target is read through a --map, that map is not applied to the old target.';
  static override examples = [
    'sitemapctl diff https://www.shop.example dist',
    'sitemapctl diff may.db june.db',
    'sitemapctl diff old/sitemap.xml new/sitemap.xml --format csv=changes.csv',
  ];
  static override args = {
    old: requiredArg('The previous sitemaps: a site, a URL, a folder, a file or a run file.'),
    new: requiredArg('The present sitemaps.'),
  };
  static override flags = flagsFor('diff');

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Diff);
    const options = await this.options(flags);
    await this.check('diff', options, (all, record) => diff(args.old, args.new, all, record));
  }
}
