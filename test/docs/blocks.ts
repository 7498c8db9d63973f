import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/sandbox.js';

export const textOf = (page: string): string => readFileSync(join(ROOT, page), 'utf8');

export interface Block {
  page: string;
  /** The heading above the block, without its `#`. */
  heading: string;
  language: string;
  /** The words after the language, which a reader does not see: `file=a.csv`, `exit=1`, `skip`. */
  marks: Record<string, string | true>;
  body: string;
}

/** The fenced blocks of a page, in order. */
export function blocksOf(page: string): Block[] {
  const blocks: Block[] = [];
  let heading = '';
  for (const [, title, info, body] of textOf(page).matchAll(/^#+ (.*)|^```(.*)\n([^]*?)^```$/gm)) {
    heading = title ?? heading;
    if (title) continue;
    const [language, ...words] = info.split(' ');
    const marks = Object.fromEntries(words.map((word) => word.split('=')).map(([name, value = true]) => [name, value]));
    blocks.push({ page, heading, language, marks, body });
  }
  return blocks;
}

/** The commands of a `console` block, each with the output that is shown under it. */
export function sessionOf(body: string): { command: string; shown: string }[] {
  const steps = body.split(/^\$ /m).slice(1);
  return steps.map((step) => /^((?:.*\\\n)*.*)\n([^]*)/.exec(step)).map(([, command, shown]) => ({ command, shown }));
}

/** A line that is only "…" stands for any lines, and "…" within a line for any text in that line. */
export function expectShown(output: string, shown: string, message?: string): void {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const linesOf = (text: string) => (text.trim() ? text.trimEnd().replace(/^\n+/, '').split('\n') : []);
  const pattern = linesOf(shown).map((line) =>
    line === '…' ? '(?:.*\n)*?' : `${line.split('…').map(literal).join('.*')}\n`,
  );
  const real = linesOf(output).map((line) => `${line.trimEnd()}\n`);
  // Comparing the texts gives a diff, which a failed match would not.
  if (!new RegExp(`^${pattern.join('')}$`).test(real.join(''))) expect(output, message).toBe(shown);
}
