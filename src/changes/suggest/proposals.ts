import { Counter } from '../../model/counter.js';
import { UrlIndex } from '../../store/url-list.js';
import { type Form, type FormIndex, spell } from './forms.js';
import { differInDateOrId } from './place.js';
import { coexisted, type Source } from './sources.js';
import type { Target } from './targets.js';
import { withoutSeparators } from './words.js';

/** If more listed URLs than this end like a lost one, no replacement is learned from it. */
const MAX_CANDIDATES = 4;
/** For each start of a URL, only the most frequent replacements are tried, which limits the work for each URL. */
const MAX_PER_START = 8;

/** One start of a URL is replaced by another, and the rest stays. */
export interface Replacement {
  form: Form;
  from: string;
  to: string;
  /** See `describeChange`. */
  change: string;
}

/**
 * The replacements that occur at least twice, in known moves or between a lost URL and the listed ones that end like
 * it.
 */
export function proposeReplacements(sources: readonly Source[], index: FormIndex<Target>): Replacement[] {
  const [seen, repeats] = [new UrlIndex(), new Counter()];
  for (const form of index.forms) {
    for (const source of sources) {
      const spelling = spell(source, form);
      if (spelling === undefined) continue;
      const targets = source.movedTo ? [source.movedTo] : index.findNearest(source.language, form, spelling).items;
      for (const target of targets.length > MAX_CANDIDATES ? [] : targets) {
        const starts = findStarts(spelling, spell(target, form) ?? '');
        if (!starts || (!source.movedTo && coexisted(source, target))) continue;
        const key = [form, ...starts, describeChange(source, target)].join('\n');
        if (!seen.add(key)) repeats.add(key);
      }
    }
  }
  const taken = new Counter();
  return repeats.ranked().flatMap(([key]) => {
    const [form, from, to, change] = key.split('\n') as [Form, string, string, string];
    taken.add(form + from);
    return (taken.get(form + from) ?? 0) > MAX_PER_START ? [] : { form, from, to, change };
  });
}

/** What stands before the segments that both end in. Undefined when there are none. */
function findStarts(from: string, to: string): [from: string, to: string] | undefined {
  const [a, b] = [from.split('/'), to.split('/')];
  const length = a.length;
  while (a.length > 1 && b.length > 1 && withoutSeparators(a.at(-1) ?? '') === withoutSeparators(b.at(-1) ?? '')) {
    a.pop();
    b.pop();
  }
  return a.length < length ? [a.join('/'), b.join('/')] : undefined;
}

/** Which of the two has a date and an id, and whether those differ. URLs share a pattern only if they agree in this. */
export function describeChange(source: Source, target: Target): string {
  const signs = [source.date, target.date, source.id, target.id].map((text) => (text ? '+' : '-')).join('');
  return differInDateOrId(source, target) ? `${signs} differs` : signs;
}
