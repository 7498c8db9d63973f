import { Counter } from '../../model/counter.js';
import type { Confidence } from '../../model/old-url.js';
import { FULL_BUCKET } from './buckets.js';
import type { Claim } from './claims.js';
import { type Form, type FormIndex, listCuts, listSpecificNames, spell } from './forms.js';
import { differInDateOrId, mayShareId, slugOf } from './place.js';
import { describeChange, proposeReplacements, type Replacement } from './proposals.js';
import { coexisted, mayBeSuccessor, type Source } from './sources.js';
import type { Target } from './targets.js';
import { countWords, isDistinctive } from './words.js';

/** Fewer URLs may follow a pattern by chance. */
const MIN_SUPPORT = 3;
/** Of the old URLs that a pattern is about, this share must follow it. */
const MIN_SHARE = 0.5;
/** The higher support and share that a pattern needs in the doubtful cases of `judgeHit`. */
const [MANY, WHOLE_SHARE] = [10, 0.8];
/** The share of known moves that may contradict a pattern, since a site's own redirects have faults too. */
const TOLERANCE = 0.1;

interface Pattern extends Replacement {
  /** The known moves that follow it, and those that went elsewhere although it has a target for them. */
  known: number;
  refuted: number;
  /** The URLs that follow it, by their folder. */
  hits: Counter;
  total: number;
  /** How many of `total` keep a specific name, and not one such as `overview`. */
  specific: number;
}

/** Applying `pattern` to an old URL gives the listed URL `target`. */
interface Hit {
  pattern: Pattern;
  target: Target;
  folder: string;
  /** The old URL is the front page of the section that the pattern moves. */
  isFront: boolean;
}

/** Learns how the starts of URLs were replaced, and follows the patterns that many URLs share. */
export function matchByPatterns(sources: readonly Source[], index: FormIndex<Target>): Claim[] {
  const patterns = new Map<string, Pattern[]>();
  for (const replacement of proposeReplacements(sources, index)) {
    const start = `${replacement.form} ${replacement.from}`;
    const pattern = { ...replacement, known: 0, refuted: 0, hits: new Counter(), total: 0, specific: 0 };
    patterns.set(start, [...(patterns.get(start) ?? []), pattern]);
  }
  if (patterns.size === 0) return [];
  // How many old URLs there are under the start of each pattern, and directly within each folder.
  const [under, within] = [new Counter(), new Counter()];
  const hitsOf = sources.map((source) => {
    const hits: Hit[] = [];
    for (const form of index.forms) {
      const spelling = spell(source, form);
      if (spelling === undefined) continue;
      const cuts = listCuts(spelling);
      const folder = `${form} ${spelling.slice(0, cuts[0])}`;
      within.add(folder);
      // The front page of a section goes where the section goes.
      for (const cut of form === 'name' ? [spelling.length, ...cuts] : cuts) {
        const start = `${form} ${spelling.slice(0, cut)}`;
        const rest = spelling.slice(cut);
        const some = patterns.get(start);
        if (some) under.add(start);
        for (const pattern of some ?? []) {
          const target = follow(pattern, source, rest, index);
          if (!target || (target.path === '' && source.path !== '')) continue;
          countHit(pattern, source, target, folder, form === 'whole' || isSpecific(source, form, rest, index));
          hits.push({ pattern, target, folder, isFront: rest === '' });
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

function follow(pattern: Pattern, source: Source, rest: string, index: FormIndex<Target>): Target | undefined {
  const found = index.find(source.language, pattern.form, pattern.to + rest);
  if (found.length >= FULL_BUCKET) return undefined;
  const fitting = found.filter(
    (target) =>
      describeChange(source, target) === pattern.change && (pattern.form !== 'id' || mayShareId(source, target)),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** A name that several sections of this site have, such as `metrics`, is as generic as `overview`. */
function isSpecific(source: Source, form: Form, rest: string, index: FormIndex<Target>): boolean {
  if (listSpecificNames(rest).length === 0) return false;
  const namesakes = index.find(source.language, form, rest);
  return namesakes.filter((target) => mayBeSuccessor(source, target) && !differInDateOrId(source, target)).length <= 1;
}

function countHit(pattern: Pattern, source: Source, target: Target, folder: string, hasSpecificName: boolean): void {
  if (source.movedTo && source.movedTo !== target) pattern.refuted++;
  else if (source.movedTo ?? !coexisted(source, target)) {
    if (source.movedTo) pattern.known++;
    pattern.total++;
    pattern.hits.add(folder);
    if (hasSpecificName) pattern.specific++;
  }
}

function judgeHit(source: Source, { pattern, target, folder, isFront }: Hit, share: number): Confidence | undefined {
  const { known, refuted, total, specific, change } = pattern;
  const isSound = refuted <= total * TOLERANCE;
  if (!isSound && refuted > known) return undefined;
  const isProven = isSound && known >= MIN_SUPPORT && known > refuted;
  if (coexisted(source, target)) return isProven ? 'medium' : undefined;
  if (isProven) return 'high';
  if (total < MIN_SUPPORT || share < MIN_SHARE || (specific < 2 && total < MANY)) return undefined;
  // The same name with another date or id is usually next year's event or a similar product, unless a whole section has
  // it.
  if (change.endsWith('differs')) return total >= MANY && share >= WHOLE_SHARE && !source.date ? 'medium' : undefined;
  if (!source.archive !== !target.archive) return share < WHOLE_SHARE ? undefined : total >= MANY ? 'high' : 'medium';
  // A section that has really moved leaves few listed URLs behind in its folder.
  const isVacated = isFront || source.neighbours <= (pattern.hits.get(folder) ?? 0);
  if (target.version && target.version !== source.version) {
    // A page that was dropped from the docs still exists in their older versions, which are not its successors.
    if (!isVacated || share < WHOLE_SHARE) return undefined;
    if (source.version) return 'medium';
    if (total < MANY || source.sectionSize > 1) return undefined;
  }
  if (total < MANY && share < WHOLE_SHARE && countWords(slugOf(source)) < 2 && !source.id) return undefined;
  const isClear = isDistinctive(slugOf(source)) || (isVacated && (share >= WHOLE_SHARE || total >= MANY));
  return isClear && specific >= MIN_SUPPORT && isSound ? 'high' : 'medium';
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
  const isByNumber = hits.every(
    (hit) => hit.target !== target || hit.pattern.form === 'id' || slugOf(source) === source.id,
  );
  const ground = source.archive !== target.archive ? 'other-kind' : isByNumber && source.id ? 'number' : 'pattern';
  return { source, target, ground, confidence: isSure ? 'high' : 'medium' };
}
