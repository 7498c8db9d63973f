import { createRequire } from 'node:module';
import type sax from 'sax';
import type { Span } from '../../model/element.js';
import { clip } from '../../model/wording.js';
import type { TreeBuilder } from './tree-builder.js';

interface SyntaxProblem {
  message: string;
  offset: number;
}

/** sax allows one root, and a span may hold several elements. */
const WRAPPER = '<_>';

/** Reads a span that may be broken, going on after each fault. Gives the first fault. */
export function readWithSax(text: string, span: Span, builder: TreeBuilder): SyntaxProblem | undefined {
  const { parser: createParser } = createRequire(import.meta.url)('sax') as typeof sax;
  const parser = createParser(true, { strictEntities: true, position: true } as sax.SAXOptions);
  parser.write(WRAPPER);
  const offsetOf = (position: number): number => span.start + position - WRAPPER.length;
  const open: { name: string; start: number }[] = [];
  let problem: SyntaxProblem | undefined;
  let textStart = span.start;

  parser.onopentag = ({ name, attributes }) => {
    const start = offsetOf(parser.startTagPosition) - 1;
    open.push({ name, start });
    builder.open(name, Object.entries(attributes as Record<string, string>).flat(), start);
    textStart = offsetOf(parser.position);
  };
  parser.onclosetag = () => {
    open.pop();
    builder.close((textStart = offsetOf(parser.position)));
  };
  parser.ontext = parser.oncdata = (content) => {
    // After a fault, sax hands over the markup that it gave up on as text.
    if (!problem || builder.depth > 0) builder.text(content, textStart, textStart + content.length);
  };
  parser.onerror = (error) => {
    const start = offsetOf(parser.startTagPosition) - 1;
    problem ??= describe(error.message, text.slice(start, start + 80), open.at(-1)?.name, start);
    builder.damageOpenElements();
    parser.resume();
  };
  parser.write(text.slice(span.start, span.end)).flush();

  const unclosed = open.at(-1);
  if (unclosed) problem ??= { message: `<${unclosed.name}> is never closed.`, offset: unclosed.start };
  builder.damageOpenElements();
  while (builder.depth > 0) builder.close(span.end);
  return problem;
}

function describe(error: string, from: string, innermost: string | undefined, offset: number): SyntaxProblem {
  const [what = ''] = error.split('\n');
  const tag = /^<[^<>\n]*>?/.exec(from)?.[0] ?? '';
  if (!tag.startsWith('</')) return { message: `${clip(what, 80).replace(/\.$/, '')} in the tag ${tag}.`, offset };
  return { message: innermost ? `Expected </${innermost}> but found ${tag}.` : `${tag} closes nothing.`, offset };
}
