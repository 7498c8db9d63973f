import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { codeOf, UsageError } from '../../model/errors.js';

/** How a clone falls short: it lacks the older commits, or has them without their lists of files. */
export type Gap = 'shallow' | 'treeless';

/** Epoch milliseconds, or why a file has no date. */
export type FileDate = number | 'uncommitted' | Gap;

/** Every setting that bears on the output is given, so that the user's git config cannot change it. */
const LOG = [
  ...['log', 'HEAD', '-z', '--format=%x01%ct %P', '--raw', '-c', '--root', '--no-abbrev', '--no-renames'],
  ...['--no-show-signature', '--no-notes', '--no-color', '--'],
];

const ENVIRONMENT = {
  // Inside a git hook, these name the hook's repository, which a submodule is not.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_FLUSH: '0',
  // A partial clone would fetch what it lacks from its origin. Older versions of git know only the second of these.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
};
const PARTIAL_CLONE = /^(extensions\.partialclone|remote\..*\.promisor)$/m;

/**
 * When each file of a repository last changed. One `git log` serves every question, and is read only as far back as
 * the oldest answer.
 */
export class GitHistory {
  readonly #processes = new Set<ChildProcess>();
  /** The blob that HEAD has for each file that is not dated yet. */
  readonly #waiting = new Map<string, string>();
  readonly #dates = new Map<string, FileDate>();
  #log: AsyncGenerator<string[]> | undefined;
  #isShallow = false;
  #isPartial = false;
  /** Why a file that the log did not name has no date. */
  #undated: FileDate = 'uncommitted';
  /** The commit whose files the log is listing, and the line that describes the next of them. */
  #commit: FileDate = 'shallow';
  #change: string | undefined;

  static async open(root: string): Promise<GitHistory> {
    const history = new GitHistory(root);
    await history.#readHead();
    return history;
  }

  private constructor(readonly root: string) {}

  /** The path is from the root, with forward slashes. */
  async dateOf(onDisk: string): Promise<FileDate> {
    // On macOS, git stores a name with its accents composed, however the disk spells it.
    const path = this.#waiting.has(onDisk) || this.#dates.has(onDisk) ? onDisk : onDisk.normalize();
    while (this.#waiting.has(path)) {
      const next = await (this.#log ??= this.#run(LOG)).next();
      if (next.done) break;
      for (const field of next.value) this.#take(field);
    }
    return this.#dates.get(path) ?? this.#undated;
  }

  close(): void {
    for (const child of this.#processes) {
      child.stdout?.destroy();
      child.kill();
    }
  }

  async #readHead(): Promise<void> {
    const [isShallow, head] = (await this.#ask(['rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD'])).split(
      /\s+/,
    );
    this.#isShallow = isShallow === 'true';
    this.#isPartial = PARTIAL_CLONE.test(await this.#ask(['config', '--list', '--name-only']));
    // Nothing has been committed yet.
    if (!head) return;
    for await (const entries of this.#run(['ls-tree', '-r', '-z', 'HEAD'])) {
      for (const entry of entries) {
        const tab = entry.indexOf('\t');
        if (tab > 0) this.#waiting.set(entry.slice(tab + 1), entry.slice(entry.lastIndexOf(' ', tab) + 1, tab));
      }
    }
  }

  /** The log is a commit, then for each of its files a line such as `:mode mode blob blob M` and the path. */
  #take(field: string): void {
    if (this.#change !== undefined) {
      const [before, after] = this.#change.split(' ').slice(-3);
      this.#change = undefined;
      // A change that a merge threw away, or a new mode alone, is not what gave the file its content.
      if (after !== this.#waiting.get(field) || after === before) return;
      this.#waiting.delete(field);
      this.#dates.set(field, this.#commit);
    } else if (field.startsWith('\x01')) {
      const [seconds, parent] = field.slice(1).split(' ');
      // Where a shallow clone ends, every file seems to have just been added.
      this.#commit = this.#isShallow && !parent ? 'shallow' : Number(seconds) * 1000;
    } else if (field.trimStart().startsWith(':')) this.#change = field;
  }

  async #ask(args: string[]): Promise<string> {
    let answer = '';
    for await (const fields of this.#run(args)) answer += fields.join('');
    return answer;
  }

  /** The output of a git command, cut at its NUL bytes. */
  async *#run(args: string[]): AsyncGenerator<string[]> {
    const env = { ...process.env, ...ENVIRONMENT };
    const child = spawn('git', args, { cwd: this.root, env, stdio: ['ignore', 'pipe', 'pipe'] });
    await once(child, 'spawn').catch((error: unknown) => {
      throw new UsageError(`--lastmod git needs the git program, which cannot be run (${codeOf(error) ?? ''}).`);
    });
    this.#processes.add(child);
    const ending = Promise.all([once(child, 'close'), text(child.stderr)]);
    let rest = '';
    for await (const chunk of child.stdout.setEncoding('utf8') as AsyncIterable<string>) {
      const fields = (rest + chunk).split('\0');
      rest = fields.pop() ?? '';
      yield fields;
    }
    const [[code], complaint] = (await ending) as [unknown[], string];
    this.#processes.delete(child);
    if (code === 0) yield [rest];
    // git stops at the first tree that it would have to fetch. What it has listed until then holds.
    else if (this.#isPartial) this.#undated = 'treeless';
    else throw new UsageError(`git cannot read the history of ${this.root}:\n${complaint.trim()}`);
  }
}
