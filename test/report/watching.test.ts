import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { exitCodeOf } from '../../src/model/verdict.js';
import { CauseWording } from '../../src/report/causes.js';
import { rows as compact } from '../../src/report/compact.js';
import { briefDateProofLines, dateProofLines } from '../../src/report/date-proofs.js';
import { PLAIN } from '../../src/report/display.js';
import { render as github } from '../../src/report/github.js';
import { render as junit } from '../../src/report/junit.js';
import { render as markdown } from '../../src/report/markdown.js';
import { rotationLine } from '../../src/report/rotation.js';
import { render as sarif } from '../../src/report/sarif.js';
import { verdictLine } from '../../src/report/summary.js';
import { render as text } from '../../src/report/text.js';
import { finding, HOSTILE, resultFilledWith, resultOf, SHOP } from '../support/results.js';

/** A finding after a comparison, with an example of each state that it has. */
function aged(check, fresh, persisting, fields = {}) {
  const example = (since) => ({ message: 'It is wrong', url: `${SHOP}/${check}/${since}`, since });
  const examples = [...(fresh ? [example('new')] : []), ...(persisting ? [example('persisting')] : [])];
  const count = fresh + persisting;
  return finding(check, { count, urls: count, examples, since: { new: fresh, persisting }, ...fields });
}

function night(findings, fields = {}) {
  const total = (state) => findings.reduce((sum, one) => sum + one.since[state], 0);
  const counts = { new: total('new'), persisting: total('persisting'), fixed: 0, unchecked: 0, accepted: 0 };
  const since = { ...counts, file: 'a.db', now: '2026-06-14T12:00:00Z', newErrors: 0, newlyChecked: 0 };
  return resultOf({ findings, failOn: 'new', since: { ...since, checks: [], examples: [] }, ...fields });
}

const leadOf = (result) => markdown(result).split('<details>')[0];
const warning = { severity: 'warning' };

describe('with --fail-on new', () => {
  it.each([
    ['Passed: no new error; 40 errors persist.', [aged('a/old', 0, 40)], {}, 0],
    ['Failed: 1 new error; 40 errors persist.', [aged('a/old', 0, 38), aged('b/both', 1, 2)], {}, 1],
    ['Passed: no new error, 2 new warnings; 1 warning persists.', [aged('a/b', 2, 1, warning)], { maxWarnings: 2 }, 0],
    [
      'Failed: no new error, 2 new warnings (over the 1 allowed); 3 errors and 1 warning persist.',
      [aged('a/old', 0, 3), aged('a/b', 2, 1, warning)],
      { maxWarnings: 1 },
      1,
    ],
    ['No verdict: no new error; 40 errors persist.', [aged('a/old', 0, 40)], { incomplete: ['Down.'] }, 2],
    ['Passed: no findings.', [], {}, 0],
  ])('every format agrees with "%s"', (line, findings, fields, code) => {
    const result = night(findings, fields);
    expect([verdictLine(result).slice(0, line.length), exitCodeOf(result)]).toEqual([line, code]);
    expect(junit(result)).toContain(`failures="${Number(code === 1)}" errors="${Number(code === 2)}"`);
    expect(JSON.parse(sarif(result)).runs[0].invocations[0].exitCode).toBe(code);
    expect(/^::error/m.test(github(result))).toBe(code > 0 && !fields.maxWarnings);
    if (code === 0 && result.totals.errors > 0) expect(compact({}).remarks(result)).toContain(line);
  });

  it('the new error comes before larger old ones, which GitHub gets as warnings', () => {
    const result = night([aged('a/old', 0, 38), aged('b/both', 1, 2)]);
    expect([...github(result).matchAll(/^::(\w+) .*?example\/([\w/]+)/gm)].map((match) => match.slice(1))).toEqual([
      ['error', 'b/both/new'],
      ['warning', 'b/both/persisting'],
      ['warning', 'a/old/persisting'],
    ]);
    expect(text(result, PLAIN)).toMatch(/^error\[b\/both]/);
  });

  it('a new side effect of an old cause is not hidden under it', () => {
    const causedBy = { check: 'page/status', reason: 'answer 404' };
    const [root, effect] = [aged('page/status', 0, 1), aged('hreflang/target-broken', 1, 0)];
    const cause = ({ examples: [example] }, fields) => [{ count: 1, urls: 1, example, ...fields }];
    const result = night([
      aged('page/status', 0, 1, { causes: cause(root, { reason: causedBy.reason }) }),
      aged('hreflang/target-broken', 1, 0, { causes: cause(effect, { reason: 'have a dead alternate', causedBy }) }),
    ]);
    expect(leadOf(result)).toContain('hreflang/target-broken/new');
    expect(github(result)).toMatch(/^::error .*has a dead alternate/m);
  });
});

describe('the Markdown of a compared run', () => {
  it('leads with what is new, and folds away what persists', () => {
    const result = night([aged('a/old', 0, 38), aged('b/both', 1, 2)]);
    expect(leadOf(result).match(/(?<=example\/)[\w/]+/g)).toEqual(['b/both/new']);
    expect(markdown(result)).toMatch(/<summary>The full report, with 40 findings that persist<[^]*a\/old\/persisting/);
  });

  it('has the heading that the recipes look for only with a new error or warning', () => {
    const hasHeading = (...findings) => /^### New problems/m.test(markdown(night(findings)));
    const findings = [aged('a/b', 1, 0, warning), aged('a/b', 1, 0, { severity: 'info' }), aged('a/b', 0, 9)];
    expect(findings.map((one) => hasHeading(one))).toEqual([true, false, false]);
  });

  it('fits a chat message on the worst night, and says what it leaves out', () => {
    const examples = Array(10).fill({ message: '<&> '.repeat(400), url: `${SHOP}/${'x'.repeat(900)}`, since: 'new' });
    const findings = Array.from({ length: 60 }, (_, n) => aged(`a/${n}`, 5000, 0, { examples }));
    const targets = Array.from({ length: 30 }, (_, n) => `${SHOP}/${'long/'.repeat(60)}${n}.xml`);
    const lead = leadOf(night(findings, { targets, incomplete: Array(30).fill('The host is down. '.repeat(50)) }));
    expect(lead.length).toBeLessThanOrEqual(1802);
    expect(lead).toMatch(/could not finish[^]*`a\/0`[^]*and \d+ more kinds/);
  });

  it("makes no link, heading or element of a site's text", () => {
    const tagsOf = (value) => {
      const old = { url: value, verdict: 'dead', finalUrl: value, expectedUrl: value, suggestedUrl: value };
      const oldUrls = { verdicts: { dead: 1 }, suggested: 1, examples: [old] };
      const dateProofs = [{ sitemap: value, compared: 2, updated: 0, notUpdated: 1, withoutChange: 0 }];
      const html = marked.parse(markdown({ ...resultFilledWith(value), failOn: 'new', oldUrls, dateProofs }));
      return html.match(/<\w+/g).filter((tag) => tag !== '<code');
    };
    for (const value of HOSTILE) expect(tagsOf(value), value).toEqual(tagsOf('plain'));
  });
});

describe('the proof of dates', () => {
  const wording = new CauseWording(resultOf());
  const proof = (name, compared, updated, notUpdated, withoutChange) => ({
    sitemap: `${SHOP}/${name}.xml`,
    ...{ compared, updated, notUpdated, withoutChange },
  });
  const proofs = [proof('idle', 50, 0, 0, 0), proof('sound', 50, 4, 0, 0), proof('posts', 900, 3, 60, 0)];

  it('does not let untouched pages speak for a sitemap', () => {
    expect(dateProofLines([...proofs, proof('stamped', 20, 1, 0, 19)], wording)).toEqual([
      '/posts.xml: 93% of 900 dates proved true, but only 3 of the 63 where the page or its date changed',
      '/stamped.xml: 5% of 20 dates proved true',
      '/sound.xml: 100% of 50 dates proved true, with 4 pages edited',
      '/idle.xml: 50 pages compared, with no change of content or date',
    ]);
  });

  it('in brief names the worst sitemap, and adds up the others', () => {
    expect(briefDateProofLines(proofs, wording).map((line) => line.split(':')[0])).toEqual([
      '/posts.xml',
      '2 other sitemaps',
    ]);
    expect(briefDateProofLines(proofs.slice(0, 2), wording)).toEqual([
      '2 sitemaps: 100% of 100 dates proved true, with 4 pages edited',
    ]);
  });
});

it.each([
  [{ checked: 100, runsLeft: 0 }, /^all 100 pages checked since 2026-06-01$/],
  [{ runsLeft: 3, completeBy: '2026-06-05T03:00:00Z' }, /^40 of 100 pages \(40%\).*3 more runs, by 2026-06-05$/],
  [{ unanswered: 60, runsLeft: 0 }, /60 more gave no answer that could be judged$/],
  [{ keepNeeded: 1200 }, /--history-keep 1200/],
  [{}, /reached none of the rest/],
])('a rotation with %o promises no more than it knows', (fields, words) => {
  expect(rotationLine({ from: '2026-06-01T03:00:00Z', urls: 100, checked: 40, ...fields })).toMatch(words);
});
