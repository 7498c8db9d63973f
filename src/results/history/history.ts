import { accessSync, constants, existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Counter } from '../../model/counter.js';
import { codeOf, messageOf, UsageError } from '../../model/errors.js';
import type { KeptRuns, TrendPoint } from '../../model/history.js';
import type { Result } from '../../model/result.js';
import { writing } from '../../model/write-error.js';
import { readRun } from '../run-file/open.js';

/** The run's clock, and a number from 2 for further runs of the same second. Other files are left alone. */
const NAME = /^(\d{4}-\d\d-\d\dT\d{6}Z)(?:-(\d+))?\.db$/;

interface Entry {
  path: string;
  stamp: string;
  serial: number;
  point: TrendPoint;
}

/** A folder of run files, oldest first. Several runs may use it at once, and none waits for another. */
export class History {
  /** Those that were there at the start. No other is pruned, since it would be that of a run beside this one. */
  readonly #first: Entry[];
  #entries: Entry[] = [];

  /** Reads every run, so that a damaged one is refused before the work and not after it. */
  constructor(readonly folder: string) {
    this.#first = this.#entries = this.#read();
    writing('the history', folder, () => accessSync(nearestExisting(resolve(folder)), constants.W_OK));
  }

  /** Whether a saved run is one of its own. */
  has(result: Result): boolean {
    return this.#indexOf(result) >= 0;
  }

  /** The runs that a run with this clock follows, as it starts. */
  at(now: number): KeptRuns['runs'] {
    return this.#first.filter(({ point }) => Date.parse(point.now) <= now);
  }

  /** The runs that came before this one. `isSaved` says that it may be among them itself. */
  before(result: Result, isSaved: boolean): { path: string; point: TrendPoint }[] {
    // While this run was at work, another may have added its file and pruned the one to compare with.
    this.#entries = this.#read();
    const own = isSaved ? this.#indexOf(result) : -1;
    return own >= 0 ? this.#entries.slice(0, own) : this.#entries.filter(({ stamp }) => stamp <= stampOf(result));
  }

  /** The paths for a new run, of which it takes the first that is still free when it is saved. */
  *pathsFor(result: Result): Generator<string> {
    const stamp = stampOf(result);
    const taken = [...this.#first, ...this.#entries].filter((entry) => entry.stamp === stamp);
    for (let serial = Math.max(0, ...taken.map((entry) => entry.serial)) + 1; ; serial++)
      yield join(this.folder, `${stamp}${serial > 1 ? `-${serial}` : ''}.db`);
  }

  /** Removes the oldest runs, once a new one is in, so that `keep` remain. */
  prune(keep: number): void {
    for (const { path } of this.#first.slice(0, Math.max(0, this.#first.length + 1 - keep))) {
      writing('the history', path, () => rmSync(path, { force: true }));
    }
  }

  #read(): Entry[] {
    const known = new Map(this.#entries.map((entry) => [entry.path, entry]));
    return listNames(this.folder)
      .flatMap((name) => {
        const [, stamp, serial = 1] = NAME.exec(name) ?? [];
        return stamp === undefined ? [] : { path: join(this.folder, name), stamp, serial: Number(serial) };
      })
      .sort((a, b) => a.stamp.localeCompare(b.stamp) || a.serial - b.serial)
      .flatMap((entry, at, all) => {
        try {
          return (
            known.get(entry.path) ?? {
              ...entry,
              point: toPoint(readRun(entry.path, { verify: at === all.length - 1 })),
            }
          );
        } catch (error) {
          // Another run may have pruned it since the listing.
          if (existsSync(entry.path)) throw error;
          return [];
        }
      });
  }

  #indexOf(result: Result): number {
    const point = JSON.stringify(toPoint(result));
    return this.#entries.findLastIndex((entry) => JSON.stringify(entry.point) === point);
  }
}

/** A run that saw next to nothing would show as a dip in the trend, and push a good run out of the folder. */
export function isWorthKeeping({ verdict, interrupted, incomplete, totals, pages, coverage }: Result): boolean {
  // A sample with a few unanswered pages is kept. Otherwise each night would draw those same pages again.
  const hasMovedOn =
    pages?.sample !== undefined &&
    coverage.pagesChecked * 4 >= pages.sample.size &&
    coverage.unreadSitemaps.length === 0;
  return !interrupted && (hasMovedOn || (verdict !== 'incomplete' && (incomplete.length === 0 || totals.urls > 0)));
}

export function toPoint({ now, command, totals, coverage, findings, incomplete }: Result): TrendPoint {
  const checks = new Counter();
  for (const { check, count } of findings) checks.add(check, count);
  const { urls, errors, warnings, infos } = totals;
  return {
    now,
    command,
    urls,
    pagesChecked: coverage.pagesChecked,
    errors,
    warnings,
    infos,
    checks: Object.fromEntries(checks),
    ...(incomplete.length > 0 && { incomplete: true }),
  };
}

/** Without colons, which Windows does not allow in a name. */
function stampOf({ now }: Result): string {
  return new Date(now).toISOString().replace(/:|\.\d+/g, '');
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

function listNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    const fault = codeOf(error) === 'ENOTDIR' ? 'it is not a folder' : messageOf(error);
    throw new UsageError(`Cannot read the history ${folder}: ${fault}. Give --history a folder of its own.`);
  }
}
