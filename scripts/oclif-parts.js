// What src/ and the build use of oclif. Its main entry also loads spinners and version checks, which slows every start.
export * as Args from '@oclif/core/args';
export { Command } from '@oclif/core/command';
export { Config, Plugin } from '@oclif/core/config';
export * as Errors from '@oclif/core/errors';
export * as Flags from '@oclif/core/flags';
export { handle } from '@oclif/core/handle';
export { run } from '@oclif/core/run';
export { settings } from '@oclif/core/settings';
