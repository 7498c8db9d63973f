import { diffArrays } from 'diff';
import type { RobotsLine } from '../checks/change/site-change.js';

/** Past this many changed lines, the whole file counts as replaced. Finding them takes the square of their number. */
const MOST_CHANGES = 2000;

type Line = Omit<RobotsLine, 'change'> & { key: string };

/** Comments, empty lines, spaces and the letter case of a field's name are no change. */
export function diffRobots(before: string, after: string): RobotsLine[] {
  const [old, present] = [readLines(before), readLines(after)];
  const parts = diffArrays(old, present, { comparator: (a, b) => a.key === b.key, maxEditLength: MOST_CHANGES }) ?? [
    { added: false, removed: true, value: old },
    { added: true, removed: false, value: present },
  ];
  return parts.flatMap(({ added, removed, value }): RobotsLine[] => {
    if (added) return value.map(({ text, line, agents }) => ({ change: 'added', text, line, agents }));
    return removed ? value.map(({ text, agents }) => ({ change: 'removed', text, agents })) : [];
  });
}

function readLines(file: string): Line[] {
  const lines: Line[] = [];
  let [agents, isNaming] = [[] as string[], false];
  for (const [index, written] of file.split(/\r\n?|\n/).entries()) {
    const text = (written.split('#', 1)[0] ?? '').trim();
    const colon = text.indexOf(':');
    // A server may answer for robots.txt with a page, which differs every time.
    if (colon < 0 || !/^[a-z][\w -]*$/i.test(text.slice(0, colon))) continue;
    const [field, value] = [text.slice(0, colon).trim().toLowerCase(), text.slice(colon + 1).trim()];
    if (field === 'user-agent') {
      if (!isNaming) agents = [];
      agents.push(value);
    }
    if (field !== 'sitemap') isNaming = field === 'user-agent';
    lines.push({ text, line: index + 1, agents, key: `${field}:${value}` });
  }
  return lines;
}
