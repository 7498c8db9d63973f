import type { RunCheckId } from '../checks/registry.js';
import type { Span } from '../model/element.js';

/** One repair: what replaces a stretch of the text, and for which check. */
export interface Edit extends Span {
  text: string;
  check: RunCheckId;
}

/** Of edits that overlap, the first is made and the others wait for the next pass. */
export function applyEdits(text: string, edits: readonly Edit[]): { text: string; made: Edit[] } {
  const parts: string[] = [];
  const made: Edit[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < copied) continue;
    parts.push(text.slice(copied, edit.start), edit.text);
    copied = edit.end;
    made.push(edit);
  }
  return { text: parts.join('') + text.slice(copied), made };
}
