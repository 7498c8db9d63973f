import { Flags } from '@oclif/core';
import { BaseCommand } from '../cli/base-command.js';
import { optionalArg } from '../cli/flags.js';
import { STARTER_NAME, writeStarter } from '../options/starter.js';
import { asShellWord } from '../project/find-commands.js';
import { printable } from '../report/terminal.js';
import { type Survey, surveyProject } from '../run/init.js';

export default class Init extends BaseCommand {
  static override summary = 'Write a starter config.';
  static override description =
    'It lists the built sites that it finds as "targets". The extension of the name chooses the syntax. An existing config is never replaced.';
  static override examples = [
    'sitemapctl init --base-url https://www.shop.example/',
    'sitemapctl init sitemapctl.config.ts',
  ];
  static override args = { file: optionalArg(`The file to write. Default: ${STARTER_NAME}.`) };
  static override flags = { 'base-url': Flags.string({ summary: 'The public URL of the site.', helpValue: '<url>' }) };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Init);
    const file = args.file ?? flags.config ?? STARTER_NAME;
    const survey = await surveyProject(flags['base-url']);
    writeStarter(file, flags['base-url'], survey.targets);
    this.log(describeStarter(file, survey).split('\n').map(printable).join('\n'));
  }
}

function describeStarter(file: string, { targets, obstacles }: Survey): string {
  if (targets.length === 0 && obstacles.length > 0) return `Wrote ${file}, without targets.\n\n${obstacles.join('\n')}`;
  const config = file.startsWith('sitemapctl.config.') ? '' : ` --config ${asShellWord(file)}`;
  const audit = `sitemapctl audit${targets.length > 0 ? '' : ' <folder or URL>'}${config}`;
  const names = targets.map(({ target }) => (target === '.' ? 'this folder' : target)).join(', ');
  const wrote = targets.length > 0 ? `, to check ${names}` : ', without targets: no site was found here';
  return [
    [`Wrote ${file}${wrote}.`, ...obstacles].join('\n'),
    `  Check it                ${audit}
  Accept today's faults   ${audit} --baseline sitemapctl.baseline.json --update-baseline`,
  ].join('\n\n');
}
