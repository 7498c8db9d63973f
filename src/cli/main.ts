import { Config, handle, run, settings } from '@oclif/core';
import { packagePath } from '../model/package-path.js';
import { EXIT } from '../model/verdict.js';
import { catchStrayErrors, printFailure } from './failure.js';
import { setShellStandIn } from './shell-variable.js';

const HELP_FLAG = /^(-h|--help)$/;

/** Starts the command line. */
export async function main(): Promise<void> {
  catchStrayErrors();
  // If a promise were never settled, Node would run out of work and end with 0, which means "passed".
  const giveUp = (): never => {
    throw new Error('The run stopped before its end.');
  };
  process.once('beforeExit', giveUp);
  await runCommand();
  process.off('beforeExit', giveUp);
}

async function runCommand(): Promise<void> {
  // In a checkout oclif would otherwise look for a TypeScript loader and run src/.
  settings.enableAutoTranspile = false;
  setShellStandIn();
  const config = await Config.load({ root: packagePath('.'), userPlugins: false, devPlugins: false });
  const args = process.argv.slice(2);
  const words = args[0] === 'help' ? args.slice(1) : args;
  const [name = '--help'] = words;
  const command = config.findCommand(name);
  if (!command && !HELP_FLAG.test(name) && !/^(-v|--version)$/.test(name)) {
    // Left to oclif, the message would hold the arguments too, which may be secrets.
    printFailure((await import('./unknown-command.js')).describeUnknownCommand(name, config.commandIDs));
    process.exitCode = EXIT.incomplete;
    return;
  }
  const flags = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  if (words !== args || [name, ...flags].some((word) => HELP_FLAG.test(word))) {
    const { helpText } = await import('./help.js');
    // `sitemapctl --help audit` names its command second.
    process.stdout.write(
      await helpText(config, command ?? config.findCommand(words[1] ?? ''), flags.includes('--verbose')),
    );
    return;
  }
  // Not `execute`, which ends with an empty write to standard output that can fail on its own.
  await run(args, config).catch(handle);
}
