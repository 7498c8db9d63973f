import { clip } from '../model/wording.js';
import { printable } from './terminal.js';

export const SEVERITY_MARKS = { error: '🔴', warning: '🟡', info: '🔵' } as const;

const SYNTAX = /[\\`*_[\]|~#$!]|(?<=www)\.|:(?=\S)(?!(?<=\d:)\d\d$)|^[-+=]/gi;
/** Only at the start of a text would a number begin a list. */
const LIST_NUMBER = /(?<=^\d+)[.)](?= |$)/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '@<!-- -->' };

export function joinBlocks(blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function titled(title: string, ...blocks: string[]): string[] {
  return blocks.some(Boolean) ? [`### ${title}`, ...blocks] : [];
}

export function folded(summary: string, lines: string[]): string[] {
  return lines.length > 0 ? [`<details><summary>${summary}</summary>`, list(lines), '</details>'] : [];
}

export function list(lines: string[]): string {
  return lines.map((line) => `- ${text(line)}`).join('\n');
}

export function table(header: string[], alignment: string, rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return rows.length > 0 ? [line(header), `|${alignment}|`, ...rows.map(line)].join('\n') : '';
}

/** Prose that stays prose. Addresses go into code spans, where nothing links them or mentions anyone. */
export function text(prose: string, length = 600): string {
  const escaped = printable(clip(prose.trim(), length)).replace(/(?:--format )?\S+/g, (word) => {
    const [, lead = '', core = '', trail = ''] = /^(["(]*)(.*?)([")]*[.,:;]?)$/.exec(word) ?? [];
    return /\/.|\w\.\w{2}|@|^--\w/.test(core) ? lead + code(core) + trail : escape(word);
  });
  return escaped.replace(LIST_NUMBER, '\\$&');
}

export function code(value: string): string {
  const safe = printable(value);
  return /[`|<>[\]]/.test(safe) || safe === '' ? escape(safe) : `\`${safe}\``;
}

function escape(word: string): string {
  return word.replace(SYNTAX, '\\$&').replace(/[&<>@]/g, (character) => ENTITIES[character] ?? '');
}
