import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { codeOf } from '../model/errors.js';

/** How often a run touches what it has marked, for runs on other machines, which cannot ask for its process. */
export const HEARTBEAT_MS = 10_000;
/** A run on another machine counts as dead when it has been silent for this long. */
export const SILENCE_MS = 10 * 60_000;

const machine = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

/** Names this process in the name of a temporary file, so that a later run can tell whether the file is still in use. */
export const PROCESS_MARK = `${machine}-${process.pid}`;

/** `touched` is when the marked file last changed. */
export function isRunning(mark: string, touched: number): boolean {
  const [host, pid] = mark.split('-');
  if (host !== machine) return Date.now() - touched <= SILENCE_MS;
  // In a container, an earlier run may well have had the same process id.
  if (mark === PROCESS_MARK) return touched >= Date.now() - process.uptime() * 1000;
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
