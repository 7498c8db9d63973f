// Holds the schemas in xsd/ against other copies, such as the published ones, on a folder of sitemaps. Needs xmllint.
// Usage: node scripts/compare-schemas.js <sitemaps folder> <their urlset schema> <their index schema>
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { xmllintSchema } from '../bench/workloads.js';

const [folder, urlset, index] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'sitemapctl-schemas-'));
const theirs = { urlset, sitemapindex: index };
const ours = {
  urlset: xmllintSchema(join(scratch, 'all.xsd')),
  sitemapindex: fileURLToPath(new URL('../xsd/index.xsd', import.meta.url)),
};

/** The lines that are invalid, or the exit code when there are none. */
function verdict(schema, input) {
  const { status, stderr } = spawnSync('xmllint', ['--noout', '--nonet', '--schema', schema, '-'], {
    input,
    encoding: 'utf8',
  });
  return `${status} ${[...new Set(stderr.match(/^-:\d+/gm))].join(' ')}`.trim();
}

const counts = { valid: 0, invalid: 0, different: 0 };
for (const name of readdirSync(folder, { recursive: true }).filter((path) => /\.(xml|gz)$/.test(path))) {
  const stored = readFileSync(join(folder, name));
  const bytes = name.endsWith('.gz') ? gunzipSync(stored) : stored;
  const root = /<(?:\w+:)?(urlset|sitemapindex)/.exec(bytes)?.[1];
  if (!root) continue;
  const [a, b] = [verdict(ours[root], bytes), verdict(theirs[root], bytes)];
  if (a !== b) console.log(`${name}\n  ours:   ${a}\n  theirs: ${b}`);
  counts[a !== b ? 'different' : a === '0' ? 'valid' : 'invalid']++;
}
rmSync(scratch, { recursive: true });
console.log(
  `${counts.valid} valid under both, ${counts.invalid} invalid on the same lines, ${counts.different} different`,
);
process.exitCode = counts.different > 0 || counts.valid === 0 ? 1 : 0;
