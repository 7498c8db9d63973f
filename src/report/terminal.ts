import type { ChalkInstance } from 'chalk';

const CONTROLS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\ufeff\ufffe\uffff]/gu;
// CI runners obey `::command::` at the start of a line, and `##[command]` or `##vso[command]` anywhere in it.
const CI_COMMANDS = /(?<=^\s*):(?=:)|(?<=#{2}[a-z]{0,8})\[/g;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/**
 * Users' text on one line, with whatever could steer a terminal or a CI runner, or reorder what the reader sees,
 * written as a visible escape.
 */
export function printable(text: string): string {
  const visible = text.replace(CONTROLS, (character) => SHORT_ESCAPES[character] ?? unicodeEscape(character));
  return visible.includes('::') || visible.includes('##') ? visible.replace(CI_COMMANDS, unicodeEscape) : visible;
}

/** Breaks prose at spaces into printable lines. A word longer than `width`, such as a URL, stays whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(' ')) {
    if (line && line.length + word.length >= width) {
      lines.push(line);
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line].map(printable);
}

/** Paragraphs beside a label, each on lines of its own. */
export function labelled(
  { paint, columns }: { paint: ChalkInstance; columns: number },
  label: string,
  texts: (string | undefined)[],
  indent: number,
): string[] {
  const hanging = texts.length > 1 ? '  ' : '';
  return texts
    .flatMap((text) =>
      (text ? wrap(text, columns - indent - hanging.length) : []).map((line, at) => (at ? hanging : '') + line),
    )
    .map((line, at) => (at === 0 ? paint.bold(label.padEnd(indent)) : ' '.repeat(indent)) + line);
}

/** With an empty line between the blocks that have any lines. */
export function joinBlocks(blocks: readonly string[][]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

export const SEVERITY_COLORS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;
