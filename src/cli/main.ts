import { Config, execute, settings } from '@oclif/core';
import { packagePath } from '../model/package-path.js';
import { didYouMean } from '../model/wording.js';

/** Starts the command line.  */
export async function main(): Promise<void> {
  // In a checkout oclif would otherwise look for a TypeScript loader and run src/.
  settings.enableAutoTranspile = false;
  const config = await Config.load({ root: packagePath('.'), userPlugins: false, devPlugins: false });
  const [first, ...rest] = process.argv.slice(2);
  if (first !== undefined && first !== 'help' && !first.startsWith('-') && !config.findCommand(first)) {
    const hint = didYouMean(first, config.commandIDs);
    process.stderr.write(
      `sitemapctl: There is no command ${JSON.stringify(first)}.${hint}\nRun "sitemapctl --help" for the list.\n`,
    );
    process.exitCode = 2;
    return;
  }
  await execute({ loadOptions: config, args: first === 'help' ? [...rest, '--help'] : process.argv.slice(2) });
}
