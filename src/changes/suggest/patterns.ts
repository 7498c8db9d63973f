import { Counter } from '../../model/counter.js';
import type { Confidence } from '../../model/old-url.js';
import { CROWD } from './buckets.js';
import type { Claim } from './claims.js';
import { type Form, FORMS, type FormIndex, listCuts, listTellingNames, spell } from './forms.js';
import { contradict, slugOf } from './place.js';
import { coexisted, type Source, type Target } from './sides.js';
import { countWords, isDistinctive, keywordsOf, withoutSeparators } from './words.js';

/** Fewer URLs may follow a pattern by chance. */
const MIN_SUPPORT = 3;
/** Of the old URLs that a pattern is about, this share must follow it. */
const MIN_SHARE = 0.5;
/** What it takes where a pattern has something against it. */
const [MANY, WHOLE_SHARE] = [10, 0.8];
/** Only the most proposed patterns of a start are tried, which bounds the work for each URL. */
const MAX_PER_START = 8;

/** One start of a URL is replaced by another, and the rest stays. */
interface Pattern {
  form: Form;
  from: string;
  to: string;
  /** See `describeChange`. */
  change: string;
  proposals: number;
  /** The known moves that follow it, and those that went elsewhere although it has a target for them. */
  known: number;
  refuted: number;
  /** The URLs that follow it, by their folder. */
  hits: Counter;
  total: number;
  /** Of those, the ones whose kept part is not generic. */
  telling: number;
}

interface Hit {
  pattern: Pattern;
  target: Target;
  folder: string;
}

/** Learns how the starts of URLs were replaced, and follows the patterns that many URLs share. */
export function matchByPatterns(sources: readonly Source[], index: FormIndex<Target>): Claim[] {
  const patterns = proposePatterns(sources, index);
  const [under, within] = [new Counter(), new Counter()];
  const hitsOf = sources.map((source) => {
    const hits: Hit[] = [];
    for (const form of FORMS) {
      const spelling = spell(source, form);
      if (spelling === undefined) continue;
      const cuts = listCuts(spelling);
      const folder = `${form} ${spelling.slice(0, cuts[0])}`;
      if (patterns.size > 0) within.add(folder);
      for (const cut of [spelling.length, ...cuts]) {
        const start = `${form} ${spelling.slice(0, cut)}`;
        const rest = spelling.slice(cut);
        const some = patterns.get(start);
        if (some) under.add(start);
        for (const pattern of some ?? []) {
          const target = follow(pattern, source, rest, index);
          if (!target) continue;
          countHit(pattern, source, target, folder, rest);
          hits.push({ pattern, target, folder });
        }
      }
    }
    return hits;
  });
  const shareOf = ({ pattern, folder }: Hit): number => {
    const nearby = pattern.hits.get(folder) ?? 0;
    const overall = pattern.total / (under.get(`${pattern.form} ${pattern.from}`) ?? 1);
    return nearby < MIN_SUPPORT ? overall : Math.max(overall, nearby / (within.get(folder) ?? 1));
  };
  return sources.flatMap((source, at) => {
    if (source.movedTo) return [];
    const trusted = (hitsOf[at] ?? []).flatMap((hit) => {
      const confidence = judgeHit(source, hit, shareOf(hit));
      return confidence ? { ...hit, confidence } : [];
    });
    return chooseHit(source, trusted) ?? [];
  });
}

/** By form and start. Each known move proposes one, and so does each listed URL that ends most like a lost one. */
function proposePatterns(sources: readonly Source[], index: FormIndex<Target>): Map<string, Pattern[]> {
  const proposals = new Counter();
  for (const source of sources) {
    for (const form of FORMS) {
      const spelling = spell(source, form);
      if (spelling === undefined) continue;
      const targets = source.movedTo ? [source.movedTo] : index.findNearest(source.language, form, spelling).items;
      if (targets.length >= CROWD) continue;
      for (const target of targets) {
        const starts = findStarts(spelling, spell(target, form) ?? '');
        if (starts && (source.movedTo ?? !coexisted(source, target)))
          proposals.add([form, ...starts, describeChange(source, target)].join('\n'));
      }
    }
  }
  const patterns = new Map<string, Pattern[]>();
  for (const [key, count] of [...proposals].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1])) {
    const [form, from, to, change] = key.split('\n') as [Form, string, string, string];
    const some = patterns.get(`${form} ${from}`) ?? [];
    patterns.set(`${form} ${from}`, some);
    if (some.length < MAX_PER_START)
      some.push({
        form,
        from,
        to,
        change,
        proposals: count,
        known: 0,
        refuted: 0,
        hits: new Counter(),
        total: 0,
        telling: 0,
      });
  }
  return patterns;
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
function describeChange(source: Source, target: Target): string {
  const signs = [source.date, target.date, source.id, target.id].map((text) => (text ? '+' : '-')).join('');
  return contradict(source, target) ? `${signs} differs` : signs;
}

function follow(pattern: Pattern, source: Source, rest: string, index: FormIndex<Target>): Target | undefined {
  const found = index.find(source.language, pattern.form, pattern.to + rest);
  if (found.length >= CROWD) return undefined;
  const fitting = found.filter(
    (target) =>
      describeChange(source, target) === pattern.change && (pattern.form !== 'id' || mayShareId(source, target)),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** A number may be given out again, or be the first word of two titles. Where both have names, those must be akin. */
export function mayShareId(source: Source, target: Target): boolean {
  const [a, b] = [keywordsOf(slugOf(source)), keywordsOf(slugOf(target))];
  const isNameless = (words: string[], { href, id }: Source | Target): boolean =>
    words.join('') === id || words.join('') === '' || href.includes('?');
  if (isNameless(a, source) || isNameless(b, target) || source.id.length >= 5) return true;
  const words = new Set(a);
  return b.filter((word) => words.has(word)).length * 2 >= Math.min(a.length, b.length);
}

function countHit(pattern: Pattern, source: Source, target: Target, folder: string, rest: string): void {
  if (source.movedTo && source.movedTo !== target) pattern.refuted++;
  else if (source.movedTo ?? !coexisted(source, target)) {
    if (source.movedTo) pattern.known++;
    pattern.total++;
    pattern.hits.add(folder);
    if (pattern.form === 'whole' || listTellingNames(rest).length > 0) pattern.telling++;
  }
}

function judgeHit(source: Source, { pattern, target, folder }: Hit, share: number): Confidence | undefined {
  const { known, refuted, total, telling, change } = pattern;
  if (refuted > known) return undefined;
  const isProven = known >= MIN_SUPPORT && refuted === 0;
  if (coexisted(source, target)) return isProven ? 'medium' : undefined;
  if (isProven) return 'high';
  if (total < MIN_SUPPORT || share < MIN_SHARE) return undefined;
  // A next year's event or a product's twin has the same name too. Only a whole section is renumbered.
  if (change.endsWith('differs')) return total >= MANY && share >= WHOLE_SHARE && !source.date ? 'medium' : undefined;
  if (!source.archive !== !target.archive) return share < WHOLE_SHARE ? undefined : total >= MANY ? 'high' : 'medium';
  // A section that moves leaves its folder empty.
  const isVacated = source.neighbours <= (pattern.hits.get(folder) ?? 0);
  if (target.version && target.version !== source.version) {
    // A page that was dropped from the docs lives on in the copies of older versions.
    if (!isVacated || share < WHOLE_SHARE) return undefined;
    if (source.version) return 'medium';
    if (total < MANY || source.sectionSize > 1) return undefined;
  }
  if (total < MANY && share < WHOLE_SHARE && countWords(slugOf(source)) < 2 && !source.id) return undefined;
  const isClear = isDistinctive(slugOf(source)) || (isVacated && (share >= WHOLE_SHARE || total >= MANY));
  return isClear && telling >= MIN_SUPPORT && refuted === 0 ? 'high' : 'medium';
}

/** Where patterns disagree, one must have far more behind it. */
function chooseHit(source: Source, hits: (Hit & { confidence: Confidence })[]): Claim | undefined {
  const weightOf = ({ pattern, folder }: Hit): number =>
    pattern.known * 100 + (pattern.hits.get(folder) ?? 0) * 10 + Math.log(pattern.total);
  const [best] = hits.sort((a, b) => weightOf(b) - weightOf(a));
  if (!best) return undefined;
  const { target } = best;
  const rival = hits.find((hit) => hit.target !== target);
  if (rival && weightOf(rival) * 2 > weightOf(best)) return undefined;
  const isSure = !rival && hits.some(({ confidence }) => confidence === 'high');
  const ground = source.archive === target.archive ? 'pattern' : 'other-kind';
  return { source, target, ground, confidence: isSure ? 'high' : 'medium' };
}
