import { availableParallelism } from 'node:os';

/** One thread stores every row, or makes every request. More than a few others only wait for it, and add memory. */
const MAX_DEFAULT_JOBS = { read: 8, generate: 4, pages: 4 };

/** How many cores a kind of work gets when the user has not set `jobs`. */
export function defaultJobs(work: keyof typeof MAX_DEFAULT_JOBS): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_JOBS[work]);
}
