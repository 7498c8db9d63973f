import { describe, expect, it } from 'vitest';
import { Allowances } from '../../../src/checks/change/allowances.js';
import { DropTally } from '../../../src/checks/change/drop-tally.js';
import { sectionOf } from '../../../src/checks/change/section.js';

const origin = 'https://a.example';

/** `sections` maps a folder to how many URLs it had and how many it lost. */
function drops(sections, options = {}) {
  const tally = new DropTally(options, new Allowances(options.allowDrop));
  for (const [folder, [before, lost]] of Object.entries(sections)) {
    for (let n = 0; n < before; n++)
      tally.addRemoved({ origin, site: origin, path: `${folder}/deep/${n}` }, true, n < lost ? 'lost' : 'kept');
  }
  return tally.drops().map(({ subject }) => subject.replace(origin, '') || 'site');
}

describe('the URL-drop rule', () => {
  it('needs over 10% and at least 10 URLs', () => {
    expect(drops({ '/a': [100, 10] })).toEqual([]);
    expect(drops({ '/a': [100, 11] })).toEqual(['/a/*']);
    expect(drops({ '/a': [9, 9], '/b': [500, 0] })).toEqual([]);
    expect(drops({ '/a': [10, 10], '/b': [500, 0] })).toEqual(['/a/*']);
  });

  it('takes another threshold', () => {
    expect(drops({ '/a': [100, 30] }, { maxDrop: 30 })).toEqual([]);
    expect(drops({ '/a': [1000, 10] }, { maxDrop: 0 })).toEqual(['/a/*']);
  });

  it('sees a loss that is spread thinly over the site', () => {
    expect(drops({ '/aaa': [10, 6], '/bbb': [10, 6] })).toEqual(['site']);
  });

  it('reports a site that is gone once', () => {
    expect(drops({ '/aaa': [20, 20], '/bbb': [20, 20] })).toEqual(['site']);
  });

  it('keeps the sections of each locale apart', () => {
    expect(drops({ '/fr/aide': [12, 12], '/en-gb/aide': [500, 0], '/fr/p': [500, 0] })).toEqual(['/fr/aide/*']);
    expect(['/', '/about', '/about/', '/fr/about'].map((path) => sectionOf({ origin, path }))).toEqual(
      ['/*', '/*', '/*', '/fr/*'].map((section) => origin + section),
    );
  });

  it.each(['/sale/*', '/sale/**', 'sale/*', `${origin}/sale/*`, '**/sale/**'])(
    'lets %s go, and nothing else',
    (glob) => {
      expect(drops({ '/sale': [50, 50], '/sales': [50, 20] }, { allowDrop: [glob] })).toEqual(['/sales/*']);
    },
  );
});
