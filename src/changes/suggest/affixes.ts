import { UrlIndex } from '../../store/url-list.js';
import { Buckets, FULL_BUCKET } from './buckets.js';
import type { Claim } from './claims.js';
import { differInDateOrId } from './place.js';
import { mayBeSuccessor, type Source } from './sources.js';
import type { Target } from './targets.js';
import { listStems } from './stems.js';
import { isGeneric } from './words.js';

/**
 * How many URLs must share an affix. That is more than other patterns need: an added word often names another product.
 */
const MIN_SUPPORT = 5;
const SURE_SUPPORT = 10;
const MIN_SHARE = 0.8;

/**
 * Finds the sections whose slugs all gained or lost the same word, as when `/product-red-boot` becomes `/shop/red-boot`.
 * A word that is replaced does not count: `/boot-red` and `/boot-blue` are two products.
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
      for (const target of found.length < FULL_BUCKET ? found : []) {
        const other = listStems(target).find((one) => one.stem === stem && one.isWhole !== isWhole);
        if (!other || !mayBeSuccessor(source, target) || differInDateOrId(source, target)) continue;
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

/**
 * How many URLs have each frame, for the frames that enough of them have. One that occurs once is kept only as a hash.
 */
function countFrames(sources: readonly Source[]): Map<string, number> {
  const [seen, sizes] = [new UrlIndex(), new Map<string, number>()];
  for (const source of sources)
    for (const { frame } of listStems(source)) if (!seen.add(frame)) sizes.set(frame, (sizes.get(frame) ?? 1) + 1);
  return new Map([...sizes].filter(([, size]) => size >= MIN_SUPPORT));
}
