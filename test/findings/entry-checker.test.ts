import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXAMPLE_NOW } from '../../src/checks/example.js';
import { allChecks } from '../../src/checks/registry.js';
import { EntryChecker } from '../../src/findings/entry-checker.js';
import { element } from '../../src/model/element.js';
import { entryOf } from '../../src/model/entry.js';
import { NAMESPACES } from '../../src/model/namespaces.js';
import { cutIntoBatches } from '../../src/parse/batches.js';
import { readBatch } from '../../src/parse/read-batch.js';
import { Unpacked } from '../../src/parse/unpack.js';

const checks = allChecks.filter(({ entry }) => entry);

/** The children of the entries in every check's examples: between them, every fault that an entry can have. */
async function listExampleChildren() {
  const files = checks.flatMap(({ failing, passing }) => [failing, passing].map(({ files }) => files['sitemap.xml']));
  const children = [];
  for (const file of files.filter((each) => typeof each === 'string')) {
    for await (const batch of cutIntoBatches(new Unpacked([Buffer.from(file)], Infinity), 'sitemap.xml')) {
      children.push(...(await readBatch(batch)).entries.flatMap((entry) => entry.element.children));
    }
  }
  return children;
}

test('calling only the checks that look at what an entry has finds what calling them all does', async () => {
  const checker = new EntryChecker({ now: EXAMPLE_NOW, checks: { '*': 'warning' } }, []);
  const none = new Set();
  const context = { now: Date.parse(EXAMPLE_NOW), namedOrigins: none, allowParameters: none, wantedImageTags: [] };
  const fired = new Set();
  const agrees = fc.property(fc.array(fc.constantFrom(...(await listExampleChildren())), { maxLength: 6 }), (parts) => {
    const entry = entryOf(element(NAMESPACES.sitemap, 'url', parts));
    const expected = [];
    for (const check of checks) check.entry(entry, (_, { message }) => expected.push([check.id, message]), context);
    expect(checker.check(entry).map(({ check, remark }) => [check.id, remark.message])).toEqual(expected);
    for (const [id] of expected) fired.add(id);
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
  // A thousand images are more than an entry of this test has.
  expect(checks.filter(({ id, looksAt }) => looksAt && !fired.has(id)).map(({ id }) => id)).toEqual(['limits/images']);
});
