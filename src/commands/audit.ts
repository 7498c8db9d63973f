import { CheckingCommand } from '../cli/checking-command.js';
import { applyFlags, flagsFor, optionalArg } from '../cli/flags.js';
import { audit } from '../run/audit.js';

export default class Audit extends CheckingCommand {
  static override summary = 'Check the sitemaps of a site or a built folder, and the pages they list.';
  static override description =
    'Runs everything that lint does, then fetches pages to see that each exists, is indexable and is its own ' +
    'canonical. A public site gets 10 requests a second and a sample of 1,000 pages unless you ask for more.';
  static override examples = [
    { description: "In a project's root, after its build", command: 'sitemapctl audit' },
    { description: 'A built folder', command: 'sitemapctl audit dist' },
    {
      description: 'Before a deploy: nothing may vanish from the live sitemaps',
      command: 'sitemapctl audit dist --against https://www.shop.example',
    },
    {
      description: 'A live site, with a report to share',
      command: 'sitemapctl audit https://www.shop.example --format html=audit.html',
    },
    {
      description: 'Every page, in a run that can be resumed',
      command: 'sitemapctl audit https://www.shop.example --sample all --state .audit-state',
    },
    {
      description: 'A staging host in place of the live one',
      command:
        'sitemapctl audit https://www.shop.example --map https://www.shop.example=https://staging.shop.example --staging',
    },
  ];
  static override strict = false;
  static override args = {
    target: optionalArg(
      'Sites, host names, robots.txt or sitemap URLs, or built folders. Default: "targets" in the config, else the build that is found.',
    ),
  };
  static override flags = flagsFor('audit');

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Audit);
    const { include, exclude, ...others } = flags;
    const only = applyFlags({}, { include, exclude });
    const options = await this.options(others);
    await this.check('audit', options, (all, record) => audit(argv as string[], { ...all, only }, record));
  }
}
