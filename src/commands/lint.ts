import { CheckingCommand } from '../cli/checking-command.js';
import { flagsFor, optionalArg } from '../cli/flags.js';
import { lint } from '../run/lint.js';

export default class Lint extends CheckingCommand {
  static override summary = 'Check sitemap files and folders, offline.';
  static override description =
    'Runs every check that needs only sitemaps and robots.txt. It opens no socket unless --against is a URL.';
  static override examples = [
    { description: "In a project's root, after its build", command: 'sitemapctl lint' },
    { description: 'A folder, with automatic repairs', command: 'sitemapctl lint public --fix' },
    { description: 'One file', command: 'sitemapctl lint sitemap.xml --base-url https://www.shop.example/' },
    { description: 'For an editor: one line for each error', command: 'sitemapctl lint dist --format compact --quiet' },
    { description: 'In CI', command: 'sitemapctl lint dist --format github --format sarif=sitemaps.sarif' },
  ];
  static override strict = false;
  static override args = {
    path: optionalArg(
      'Sitemaps, folders, or - for stdin. Default: "targets" in the config, else the build that is found.',
    ),
  };
  static override flags = flagsFor('lint');

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Lint);
    const options = await this.options(flags);
    await this.check('lint', options, (all, record) => lint(argv as string[], all, record));
  }
}
