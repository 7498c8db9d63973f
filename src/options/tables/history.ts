import { file, folder, integer, list, oneOf } from '../kinds.js';
import { defineTable } from '../option.js';

/** Earlier runs, and which pages an audit looks at. */
export const HISTORY_OPTIONS = defineTable('history', ['lint', 'audit', 'report'], {
  since: { kind: file(), help: 'Mark each finding as new, fixed, persisting or unchecked since this run file.' },
  history: { kind: folder(), help: 'Save the run in this folder, compare it with the one before, and add the trend.' },
  historyKeep: { kind: integer({ min: 1 }), help: 'Keep only this many runs in the history. Default: all.' },
  failOn: {
    kind: oneOf(['any', 'new']),
    help: 'new fails only on errors that the earlier run did not have. Use it with --history or --since.',
    default: 'any',
  },
  recheck: {
    kind: file(),
    help: 'Fetch only the pages that failed or went unchecked in this run file.',
    commands: ['audit'],
  },
  include: {
    kind: list('<glob>'),
    help: "Only the pages that match, by path or whole URL, as in '/fr/*'. generate lists them, audit fetches them, and --catalog expects them.",
    helpFor: {
      audit: "Fetch only the pages that match, by path or whole URL, as in '/fr/*'.",
      generate: "List only the pages that match, by path or whole URL, as in '/fr/*'.",
      lint: 'With a catalogue: expect only the pages that match.',
    },
    commands: ['lint', 'audit', 'generate'],
    group: 'pages',
  },
  exclude: {
    kind: list('<glob>'),
    help: 'Leave out the pages that match.',
    helpFor: { lint: 'With a catalogue: expect none of the pages that match.' },
    commands: ['lint', 'audit', 'generate'],
    group: 'pages',
  },
});
