import type { Result } from '../model/result.js';
import type { RunSummary } from '../model/summary.js';
import { exitCodeOf } from '../model/verdict.js';
import type { Config, Hooks } from '../options/types.js';
import { requestsOf } from '../report/requests.js';
import { recordRun, type RunRecord } from '../run/record.js';
import { BaseCommand } from './base-command.js';

/** On a large machine V8 lets garbage grow to three times what is in use, and a large move keeps a lot in use. */
async function limitHeapGrowth(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=70');
}

/** A command that ends in a verdict and reports. The other commands do not load this code. */
export abstract class CheckingCommand extends BaseCommand {
  /** Runs `work` on a new record, writes the reports and sets the exit code. */
  protected async check(
    command: Result['command'],
    options: Config,
    work: (options: Config & Hooks, record: RunRecord) => Promise<RunSummary>,
  ): Promise<void> {
    if (command === 'diff' || (options.against ?? options.history ?? options.redirects) !== undefined)
      await limitHeapGrowth();
    const result = await recordRun(command, requestsOf([options.format ?? []].flat()), options, (record) =>
      this.supervise(({ signal, onProgress }) =>
        work({ ...options, signal, ...(!options.quiet && { onProgress }) }, record),
      ),
    );
    process.exitCode = exitCodeOf(result);
  }
}
