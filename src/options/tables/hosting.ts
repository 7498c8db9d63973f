import { HOSTINGS } from '../../model/hosting.js';
import { custom, nonEmpty, oneOf, positiveNumber, text } from '../kinds.js';
import { defineTable } from '../option.js';
import type { TargetConfig } from '../value-types.js';

/** What is checked, and what serves it. */
export const HOSTING_OPTIONS = defineTable('site', ['audit'], {
  targets: {
    kind: custom<(string | TargetConfig)[]>((z) => {
      const own = { baseUrl: nonEmpty(z), against: nonEmpty(z), hosting: z.enum(HOSTINGS) };
      const withOwn = z.strictObject(own).partial();
      return z.array(z.union([nonEmpty(z), withOwn.extend({ target: nonEmpty(z) })]));
    }),
    help: 'What to check when the command names nothing. Each may have its own baseUrl, against and hosting.',
    commands: ['lint', 'audit'],
    flag: false,
  },
  hosting: {
    kind: oneOf(HOSTINGS),
    help: "Where the site is hosted. A folder answers by that host's rules, and redirect-rules are written for it. Default: detected, else static.",
    helpFor: {
      lint: 'The host that redirect-rules are written for.',
      report: 'The host that redirect-rules are written for. Default: that of the run.',
      generate:
        "The host that serves the folder: it decides the addresses of --from html, and how large a file may be. Default: what the folder's files point to.",
    },
    commands: ['lint', 'audit', 'generate', 'report'],
  },
  start: {
    kind: text("'<command>'"),
    help: 'Start your server with this command, wait until it answers, and stop it after the audit.',
  },
  startTimeout: { kind: positiveNumber('<seconds>'), help: 'Seconds to wait for the server of --start.', default: 60 },
});
