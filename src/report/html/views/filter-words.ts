import type { Filter } from '../data/filter.js';

const WORDS: Partial<Record<keyof Filter, Record<string, string>>> = {
  state: { listed: 'Listed', checked: 'Checked', unlisted: 'Not listed' },
  since: { fixed: 'Fixed', unchecked: 'Not looked at again' },
  faulty: { yes: 'With errors' },
  google: { clicked: 'With clicks', crawled: 'Crawled by Googlebot', uncrawled: 'Not in the logs' },
  change: {
    added: 'Added',
    modified: 'Given a new date',
    removed: 'Removed',
    lost: 'Removed, and not moved',
    old: 'Old URLs',
    suggested: 'Old URLs with a suggested target',
  },
};

/** In words, a part of a filter that no menu offers. */
export function describeChoice(key: keyof Filter, value: string): string {
  if (key === 'target') return `links to ${value}`;
  if (key === 'status') return `Status ${value}`;
  const words = WORDS[key] ?? {};
  return Object.hasOwn(words, value) ? (words[value] ?? value) : value;
}
