import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 3000;
/** Small container images have /proc and no `ps`. */
const HAS_PROC = existsSync('/proc/self/stat');

interface Process {
  id: number;
  parent: number;
  group: number;
  isMarked: boolean;
}

/**
 * A shell command in a process group of its own, with all the processes that descend from it.
 *
 * A daemon leaves its parent and its group. To find it all the same, the command is marked with a random number that
 * its descendants inherit. On Linux the mark is the limit on resident memory (`ulimit -m`), which the kernel does not
 * enforce. An environment variable would not do, because nginx and Redis overwrite their environment with their process
 * titles. macOS and BSD do not show the limits of other processes, so there the mark is a variable. Windows has no
 * process groups, and `taskkill` ends the processes whose parents are still running.
 */
export class ProcessTree {
  readonly child: ChildProcessByStdio<null, Readable, Readable>;
  readonly #mark = randomInt(2 ** 40, 2 ** 41);
  /**
   * The processes found by the last survey. Surveys begin only when the tree is being ended, so an id is never kept for
   * so long that an unrelated process could have got it.
   */
  #living: Process[] = [];

  constructor(command: string) {
    this.child = spawn(HAS_PROC ? `ulimit -S -m ${this.#mark} 2>/dev/null; ${command}` : command, {
      shell: true,
      env: HAS_PROC ? process.env : { ...process.env, SITEMAPCTL_START: String(this.#mark) },
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'pipe', 'pipe'],
    });
  }

  /** Asks them all to end, and kills those that have not after a few seconds. */
  async end(): Promise<void> {
    const deadline = Date.now() + GRACE_MS;
    this.#signal('SIGTERM');
    while (this.#living.length > 0 && Date.now() < deadline + GRACE_MS) {
      await sleep(25);
      if (Date.now() < deadline) this.#survey();
      else this.kill();
    }
    this.kill();
  }

  /** For when there is no time to wait. */
  readonly kill = (): void => this.#signal('SIGKILL');

  #signal(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    if (process.platform === 'win32') {
      if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    this.#survey();
    const outsideGroup = this.#living.filter(({ group }) => group !== pid).map(({ id }) => id);
    for (const target of [-pid, ...outsideGroup]) {
      try {
        process.kill(target, signal);
      } catch {
        // It has just ended.
      }
    }
  }

  #survey(): void {
    const all = listProcesses(this.#mark);
    const before = new Set(this.#living.map(({ id }) => id));
    const own = new Set<number>();
    for (let known = -1; known < own.size;) {
      known = own.size;
      for (const { id, parent, group, isMarked } of all) {
        if (isMarked || group === this.child.pid || before.has(id) || own.has(parent)) own.add(id);
      }
    }
    this.#living = all.filter(({ id }) => own.has(id));
  }
}

/** All running processes. Zombies, which have ended already, are left out. */
function listProcesses(mark: number): Process[] {
  const rows = HAS_PROC ? readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? readRow(name) : [])) : runPs();
  // The shell takes the limit in kilobytes, and /proc shows bytes.
  const sign = HAS_PROC ? ` ${mark * 1024} ` : `SITEMAPCTL_START=${mark}`;
  return rows.flatMap((row) => {
    const [id, state, parent, group] = row.trim().split(/\s+/, 4);
    return group === undefined || state?.startsWith('Z')
      ? []
      : { id: Number(id), parent: Number(parent), group: Number(group), isMarked: row.includes(sign) };
  });
}

/** The state of a process and its limits. Its name is left out, since that may have spaces. */
function readRow(id: string): string {
  let row = '';
  try {
    row += readFileSync(`/proc/${id}/stat`, 'latin1').replace(/ \([^]*\)/, '');
    row += readFileSync(`/proc/${id}/limits`, 'latin1');
  } catch {
    // It has just ended, or a sandbox shows no limits.
  }
  return row;
}

/**
 * For systems without /proc. Each row starts as that of `readRow` does, and ends in the command and its environment.
 */
function runPs(): string[] {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const args = [
    '-A',
    '-ww',
    withEnvironment,
    ...['pid=', 'state=', 'ppid=', 'pgid=', 'command='].flatMap((column) => ['-o', column]),
  ];
  return String(spawnSync('ps', args, { maxBuffer: Infinity }).stdout).split('\n');
}
