import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Example } from '../model/finding.js';
import { memoize } from '../model/memoize.js';
import type { Result } from '../model/result.js';

/**
 * Moves what is on a line of a gzipped sitemap to the same line of its plain twin, which an editor can open. Only
 * reports do this, since baselines and earlier runs know a finding by the file that was read.
 */
export class PlainTwins {
  readonly #pathFor = memoize((path) => (hasEqualTwin(path) ? path.slice(0, -'.gz'.length) : path));

  readonly move = <T extends Example>(example: T): T => {
    const { sitemap, line } = example;
    return line !== undefined && sitemap?.endsWith('.gz') ? { ...example, sitemap: this.#pathFor(sitemap) } : example;
  };

  moveAll(result: Result): Result {
    const moveIn = <T extends { example: Example }>(cause: T): T => ({ ...cause, example: this.move(cause.example) });
    const findings = result.findings.map((finding) => ({
      ...finding,
      examples: finding.examples.map(this.move),
      causes: finding.causes.map(moveIn),
      reasons: finding.reasons.map(moveIn),
    }));
    return { ...result, findings };
  }
}

function hasEqualTwin(packed: string): boolean {
  const plain = packed.slice(0, -'.gz'.length);
  try {
    if (![packed, plain].every((path) => statSync(path).isFile())) return false;
    const bytes = readFileSync(plain);
    return gunzipSync(readFileSync(packed), { maxOutputLength: bytes.length }).equals(bytes);
  } catch {
    // It is a URL, has no twin, is broken, or unpacks to more than its twin.
    return false;
  }
}
