import { Flags } from '@oclif/core';
import { numberFlag, REPEATABLE } from './flags.js';

export const dropFlags = {
  'allow-drop': Flags.string({
    ...REPEATABLE,
    summary: "Accept the removal of these paths, as in '/sale/*'. Repeatable.",
    helpValue: '<path glob>',
  }),
  'max-drop': numberFlag({
    summary: 'Percentage of a site or section that may go. Default: 10.',
    helpValue: '<percent>',
  }),
};

export const gateFlags = {
  baseline: Flags.string({ summary: 'Fail only on findings that this file does not accept.', helpValue: '<file>' }),
  'update-baseline': Flags.boolean({
    summary: "Accept today's findings into the baseline, and remove those that are fixed.",
  }),
  against: Flags.string({
    summary: 'Compare with the previous sitemaps: a site, a URL, a folder or a file.',
    helpValue: '<target>',
  }),
  ...dropFlags,
};

/** For commands that read no clock, so that a script can give --now to every command. */
export const unusedNowFlag = Flags.string({ hidden: true });
