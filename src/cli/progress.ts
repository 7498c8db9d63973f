import { describeDuration, formatNumber } from '../model/wording.js';
import type { Progress } from '../options/types.js';
import { printable } from '../report/terminal.js';

const WORDS: Record<Progress['stage'], [doing: string, unit: string]> = {
  sitemaps: ['Reading sitemaps', 'entries'],
  pages: ['Fetching pages', 'pages'],
  records: ['Reading records', 'records'],
  writing: ['Writing', 'files'],
};

/** Milliseconds of silence at the start, and between updates. A log gets far fewer lines than a terminal. */
const PACE = { terminal: { first: 500, then: 100 }, log: { first: 5000, then: 10_000 } };

/** Draws progress on stderr: one line that is rewritten on a terminal, plain lines elsewhere. */
export class ProgressDisplay {
  readonly #pace: { first: number; then: number };
  #due: number;
  #drawn = false;
  #stage: { name: string; since: number; from: number } | undefined;

  constructor(
    private readonly stream: Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'> = process.stderr,
    private readonly clock: () => number = () => performance.now(),
  ) {
    this.#pace = stream.isTTY ? PACE.terminal : PACE.log;
    this.#due = clock() + this.#pace.first;
  }

  readonly update = ({ stage, done, total, notice }: Progress): void => {
    const now = this.clock();
    if (this.#stage?.name !== stage) this.#stage = { name: stage, since: now, from: done };
    if (notice !== undefined) {
      this.clear();
      this.stream.write(`${printable(notice)}\n`);
      return;
    }
    if (now < this.#due) return;
    this.#due = now + this.#pace.then;

    const [doing, unit] = WORDS[stage];
    const rate = ((done - this.#stage.from) * 1000) / (now - this.#stage.since);
    const parts = [`${doing}: ${formatNumber(done)}${total === undefined ? '' : ` of ${formatNumber(total)}`} ${unit}`];
    if (rate > 0 && Number.isFinite(rate)) {
      parts.push(`${rate < 10 ? rate.toFixed(1) : formatNumber(rate)} a second`);
      if (total !== undefined && total > done) parts.push(`${describeDuration((total - done) / rate)} left`);
    }
    const line = parts.join(', ');
    this.#drawn = this.stream.isTTY;
    this.stream.write(this.#drawn ? `\r${line.slice(0, (this.stream.columns || 80) - 1)}\x1b[K` : `${line}\n`);
  };

  clear(): void {
    if (this.#drawn) this.stream.write('\r\x1b[K');
    this.#drawn = false;
  }
}
