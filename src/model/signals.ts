import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lets the listeners run for a Ctrl-C that came during work without a pause. */
export async function noticeSignals(): Promise<void> {
  // Signals are polled for between two turns, and the first may be all that is left of the present one.
  await nextTurn();
  await nextTurn();
}
