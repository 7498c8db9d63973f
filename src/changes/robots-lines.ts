import { diffArrays } from 'diff';
import type { RobotsLine } from '../checks/change/site-change.js';
import { type Directive, readDirectives } from '../parse/robots.js';

/** Past this many changed lines, the whole file counts as replaced. The time to find them grows with their square. */
const MOST_CHANGES = 2000;

/** Comments, empty lines, spaces and the spelling of a field's name are no change. */
export function diffRobots(before: string, after: string): RobotsLine[] {
  const [old, present] = [[...readDirectives(before)], [...readDirectives(after)]];
  const parts = diffArrays(old, present, { comparator: isSameDirective, maxEditLength: MOST_CHANGES }) ?? [
    { added: false, removed: true, value: old },
    { added: true, removed: false, value: present },
  ];
  return parts.flatMap(({ added, removed, value: directives }) =>
    (added || removed ? directives : []).map(({ text, field, value, line, agents }): RobotsLine => {
      const common = { text, field, value, agents: agents.map((agent) => agent.value) };
      return added ? { change: 'added', line, ...common } : { change: 'removed', ...common };
    }),
  );
}

function isSameDirective(a: Directive, b: Directive): boolean {
  return a.value === b.value && a.field === b.field && (a.field !== 'other' || nameOf(a) === nameOf(b));
}

function nameOf({ text }: Directive): string {
  return text.slice(0, text.indexOf(':')).trimEnd().toLowerCase();
}
