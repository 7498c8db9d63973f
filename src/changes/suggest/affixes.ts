import { UrlIndex } from '../../store/url-list.js';
import { Buckets, CROWD } from './buckets.js';
import type { Claim } from './claims.js';
import { contradict } from './place.js';
import { maySucceed, type Source } from './sources.js';
import type { Target } from './targets.js';
import { listStems } from './stems.js';
import { isGeneric } from './words.js';

/** More than other patterns need, since a word added to a name often makes it another product's. */
const MIN_SUPPORT = 5;
const SURE_SUPPORT = 10;
const MIN_SHARE = 0.8;

/**
 * Finds the sections whose slugs all gained or lost the same word, as `/product-red-boot` does in `/shop/red-boot`. One
 * word in the place of another is no such pattern: those are this year's models, or the blue ones.
 */
export function matchByAffixes(sources: readonly Source[], targets: readonly Target[]): Claim[] {
  const sizes = countFrames(sources);
  if (sizes.size === 0) return [];
  const byStem = new Buckets<Target>();
  for (const target of targets)
    for (const { stem } of listStems(target)) byStem.add(`${target.language} ${stem}`, target);

  const patterns = new Map<string, { size: number; pairs: [Source, Target][] }>();
  for (const source of sources) {
    for (const { stem, frame, isWhole } of listStems(source)) {
      const size = sizes.get(frame);
      if (size === undefined || isGeneric(stem)) continue;
      const found = byStem.get(`${source.language} ${stem}`);
      for (const target of found.length < CROWD ? found : []) {
        const other = listStems(target).find((one) => one.stem === stem && one.isWhole !== isWhole);
        if (!other || !maySucceed(source, target) || contradict(source, target)) continue;
        const key = `${frame} ${other.frame}`;
        const pattern = patterns.get(key) ?? { size, pairs: [] };
        patterns.set(key, pattern);
        pattern.pairs.push([source, target]);
      }
    }
  }

  const claims = new Map<Source, Claim | undefined>();
  for (const { size, pairs } of patterns.values()) {
    if (pairs.length < Math.max(MIN_SUPPORT, size * MIN_SHARE)) continue;
    for (const [source, target] of pairs) {
      if (source.neighbours > pairs.length) continue;
      const confidence = pairs.length >= SURE_SUPPORT ? 'high' : 'medium';
      const isDisputed = claims.has(source) && claims.get(source)?.target !== target;
      claims.set(source, isDisputed ? undefined : { source, target, ground: 'affix', confidence });
    }
  }
  return [...claims.values()].filter((claim) => claim !== undefined);
}

/** Those that enough URLs have. Most are seen once, and then take no more memory than their hash. */
function countFrames(sources: readonly Source[]): Map<string, number> {
  const [seen, sizes] = [new UrlIndex(), new Map<string, number>()];
  for (const source of sources)
    for (const { frame } of listStems(source)) if (!seen.add(frame)) sizes.set(frame, (sizes.get(frame) ?? 1) + 1);
  return new Map([...sizes].filter(([, size]) => size >= MIN_SUPPORT));
}
