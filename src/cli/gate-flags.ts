import { Flags } from '@oclif/core';
import { numberFlag, REPEATABLE } from './flags.js';

export const dropFlags = {
  'allow-drop': Flags.string({
    ...REPEATABLE,
    summary: 'Accept the removal of these paths. Repeatable.',
    helpValue: '<path glob>',
  }),
  'max-drop': numberFlag({
    summary: 'Percentage of a site or section that may go. Default: 10.',
    helpValue: '<percent>',
  }),
};

export const gateFlags = {
  baseline: Flags.string({ summary: 'Leave out the findings accepted in this file.', helpValue: '<file>' }),
  'update-baseline': Flags.boolean({ summary: "Accept today's findings into the baseline." }),
  against: Flags.string({ summary: 'Compare with the previous sitemaps: any target.', helpValue: '<target>' }),
  ...dropFlags,
};
