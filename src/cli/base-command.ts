import { Command, Errors, Flags } from '@oclif/core';
import { messageOf, UsageError } from '../model/errors.js';
import { maskInputs } from '../model/masked-url.js';
import { noticeSignals } from '../model/signals.js';
import { EXIT } from '../model/verdict.js';
import { didYouMean } from '../model/wording.js';
import { loadConfig } from '../options/load.js';
import { optionsFor } from '../options/taken.js';
import type { Config, Hooks } from '../options/types.js';
import { draftEvents } from '../store/draft-file.js';
import { describeFailure, printFailure } from './failure.js';
import { applyFlags } from './flags.js';
import { ProgressDisplay } from './progress.js';
import { removeShellStandIn } from './shell-variable.js';
import { refuseUnquotedHeader } from './unquoted-header.js';

/** Gives every command the config file, Ctrl-C, progress and the exit codes. */
export abstract class BaseCommand extends Command {
  static override baseFlags = {
    config: Flags.string({
      summary: 'Config file. Default: sitemapctl.config.{ts,js,mjs,json,yaml} in the current folder.',
      helpValue: '<file>',
    }),
  };

  readonly #interruption = new AbortController();
  #isSupervising = false;
  /** What the user gave besides the arguments. A message may quote any of it. */
  #options: Config = {};

  /** Left to itself, a signal would end the process without the `exit` listener that removes drafts. */
  readonly #exitOnSignal = (): void => {
    if (!this.#isSupervising) process.exit(EXIT.interrupted);
  };

  /** No sooner than needed, because a listener has to wait for as long as a write to a pipe blocks. */
  readonly #guardDrafts = (): void => {
    process.on('SIGINT', this.#exitOnSignal).on('SIGTERM', this.#exitOnSignal);
  };

  protected override async init(): Promise<void> {
    await super.init();
    removeShellStandIn();
    refuseUnquotedHeader(this.argv);
    draftEvents.once('open', this.#guardDrafts);
  }

  protected override async finally(): Promise<void> {
    await noticeSignals();
    draftEvents.off('open', this.#guardDrafts);
    process.off('SIGINT', this.#exitOnSignal).off('SIGTERM', this.#exitOnSignal);
  }

  /** The config file with the flags laid over it. */
  protected async options(flags: { config?: string } & Record<string, unknown>): Promise<Config> {
    this.#options = applyFlags(await loadConfig(flags.config), flags);
    return optionsFor(this.id ?? '', this.#options);
  }

  /** Runs `work` with progress on stderr. The first Ctrl-C aborts its signal; the second ends the process. */
  protected async supervise<T>(
    work: (hooks: Required<Pick<Hooks, 'signal' | 'onProgress'>>) => Promise<T>,
  ): Promise<T> {
    const interrupt = (): void => {
      if (this.#interruption.signal.aborted) process.exit(EXIT.interrupted);
      this.#interruption.abort();
    };
    const progress = new ProgressDisplay();
    process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
    this.#isSupervising = true;
    try {
      return await work({ signal: this.#interruption.signal, onProgress: progress.update });
    } finally {
      this.#isSupervising = false;
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
      progress.clear();
    }
  }

  /** oclif would exit 1 on a thrown error, which CI would take for findings. */
  protected override catch(error: Error): Promise<void> {
    if (error instanceof Errors.ExitError) throw error;
    const interrupted = this.#interruption.signal.aborted;
    printFailure(interrupted ? 'Interrupted.' : maskInputs(this.#describe(error), [this.argv, this.#options]));
    process.exitCode = interrupted ? EXIT.interrupted : EXIT.incomplete;
    return Promise.resolve();
  }

  #describe(error: Error): string {
    const message = messageOf(error)
      .replace(/^Parsing --\S+ \n\t/, '')
      .replace(/(\n\nNote: --[^]*)?\nSee more help with --help$/, '');
    if (error instanceof UsageError) return message;
    if (!(error instanceof Errors.CLIError)) return describeFailure(error);
    const unknown = /^Nonexistent flags?: (--[\w-]+|-\w)/.exec(message)?.[1];
    const known = Object.keys({ ...BaseCommand.baseFlags, ...this.ctor.flags }).map((name) => `--${name}`);
    // A stray word may be the rest of a secret that lacked its quotes.
    const text = unknown
      ? `There is no flag ${unknown}.${didYouMean(unknown, known)}`
      : message.replace(
          /^Unexpected arguments?: .*/s,
          'There are too many arguments. Put a value with spaces in quotes.',
        );
    return `${text}\nRun "sitemapctl ${this.id ?? ''} --help" for usage.`;
  }
}
