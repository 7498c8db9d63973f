import { setImmediate as nextTurn } from 'node:timers/promises';

/** Lets the listeners run for a Ctrl-C that came during work without a pause. */
export async function noticeSignals(): Promise<void> {
  // Node looks for signals between two turns of the event loop, and the first wait may only end the present turn.
  await nextTurn();
  await nextTurn();
}
