import { Config, handle, run, settings } from '@oclif/core';
import { maskUrl } from '../model/masked-url.js';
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
  const name = first === 'help' ? rest[0] : first;
  if (name !== undefined && !/^(-h|--help|-v|--version)$/.test(name) && !config.findCommand(name)) {
    // Left to oclif, the message would hold the arguments too, which may be secrets.
    const problem = name.startsWith('-')
      ? 'Name the command first, and its flags after it.'
      : `There is no command ${JSON.stringify(maskUrl(name))}.${didYouMean(name, config.commandIDs)}`;
    printFailure(`${problem}\nRun "sitemapctl --help" for the list.`);
    process.exitCode = EXIT.incomplete;
    return;
  }
  // Not `execute`, which ends with an empty write to standard output that can fail on its own.
  await run(first === 'help' ? [...rest.slice(0, 1), '--help'] : process.argv.slice(2), config).catch(handle);
}
