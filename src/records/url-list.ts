import { quote } from '../model/wording.js';
import type { Item } from './batch.js';
import { type Input, refuseOverlong, textChunksOf } from './input.js';

const COMMENT = /^(#|```|$)/;
const BULLET = /^([-*•]|\d+[.)])\s+(?=https?:\/\/|\/)/;
const WRAPPED = /^(?:"(.*)"|'(.*)'|<(.*)>),?$/;
const PROSE = /^(?!https?:\/\/)[^/]*\s/i;

/** One URL a line. Comments, bullets and quotes around a URL are passed over. */
export async function* readUrlList(input: Input): AsyncGenerator<Item[]> {
  let rest = '';
  let line = 0;
  const itemsOf = (lines: string[]): Item[] => lines.flatMap((text) => itemOf(text.trim(), ++line) ?? []);
  for await (const text of textChunksOf(input)) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    refuseOverlong(rest.length, input.name, line + lines.length + 1);
    yield itemsOf(lines);
  }
  yield itemsOf([rest]);
}

function itemOf(text: string, line: number): Item | undefined {
  if (COMMENT.test(text)) return undefined;
  const value = text.replace(BULLET, '').replace(WRAPPED, '$1$2$3');
  if (!PROSE.test(value)) return { line, value };
  return {
    line,
    fault: `${quote(value)} looks like prose. Start it with "#" if it is a comment, or with "/" if it is a path`,
  };
}
