import { availableParallelism } from 'node:os';

/** The main thread stores every row and makes every request, so more workers than this only wait for it. */
const MAX_DEFAULT_JOBS = { read: 8, generate: 4, pages: 4, files: 8 };

/** How many cores a kind of work gets when the user has not set `jobs`. */
export function defaultJobs(work: keyof typeof MAX_DEFAULT_JOBS): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_JOBS[work]);
}
