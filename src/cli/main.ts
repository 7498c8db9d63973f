import { Config, handle, run, settings } from '@oclif/core';
import { packagePath } from '../model/package-path.js';
import { EXIT } from '../model/verdict.js';
import { didYouMean } from '../model/wording.js';
import { catchStrayErrors, printFailure } from './failure.js';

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
  const config = await Config.load({ root: packagePath('.'), userPlugins: false, devPlugins: false });
  const [first, ...rest] = process.argv.slice(2);
  if (first !== undefined && first !== 'help' && !first.startsWith('-') && !config.findCommand(first)) {
    const hint = didYouMean(first, config.commandIDs);
    printFailure(`There is no command ${JSON.stringify(first)}.${hint}\nRun "sitemapctl --help" for the list.`);
    process.exitCode = EXIT.incomplete;
    return;
  }
  // Not `execute`, which ends with an empty write to standard output that can fail on its own.
  await run(first === 'help' ? [...rest, '--help'] : process.argv.slice(2), config).catch(handle);
}
