import type { Example } from '../model/finding.js';
import type { Result } from '../model/result.js';

/**
 * Moves each example that has a line of a gzipped sitemap to the same line of its plain twin, which an editor can open.
 * This comes last, since baselines and earlier runs know a finding by the file that was read.
 */
export function pointAtPlainTwins(result: Result): Result {
  const twins = new Map(
    result.sitemaps.flatMap(({ location, plainTwin }) => (plainTwin ? [[location, plainTwin] as const] : [])),
  );
  if (twins.size === 0) return result;
  const move = (example: Example): Example => {
    const sitemap = example.line === undefined ? undefined : twins.get(example.sitemap ?? '');
    return sitemap === undefined ? example : { ...example, sitemap };
  };
  const moveIn = <T extends { example: Example }>(cause: T): T => ({ ...cause, example: move(cause.example) });
  const findings = result.findings.map((finding) => ({
    ...finding,
    examples: finding.examples.map(move),
    causes: finding.causes.map(moveIn),
    reasons: finding.reasons.map(moveIn),
  }));
  return { ...result, findings };
}
