import type { Result } from '../../model/result.js';
import { capitalize, counted } from '../../model/wording.js';
import { type Markup, markup } from '../markup.js';
import {
  baselineLine,
  checkedLines,
  fixedLines,
  groupSkippedChecks,
  type SkippedChecks,
  unreadLines,
} from '../summary.js';
import { glossary } from './glossary.js';
import { bullets, card, type Section, short } from './parts.js';

const LINES = 100;

export function coverageSection(result: Result): Section {
  const { baseline, notes, coverage, findings } = result;
  const skipped = groupSkippedChecks(result).slice(0, LINES);
  // Checks that only lacked an optional input, such as --logs, say little to a client. They are folded away.
  const optional = skipped.filter(({ notGiven }) => !['sitemap', 'pages', undefined].includes(notGiven));
  const unchecked = [
    ...unreadLines(result).map((line) => markup`<li>${short(line)}</li>`),
    ...skipped.filter((group) => !optional.includes(group)).map(skippedItem),
  ];
  const optionalList = markup`<details><summary>Further checks, which need an input that this run was not given</summary><ul class="bullets">${optional.map(skippedItem)}</ul></details>`;
  const clean = coverage.checksRun.filter((id) => !findings.some(({ check }) => check === id));
  const cleanList = markup`<details><summary>${counted(clean.length, 'check')} found nothing${baseline && ' new'}</summary><p>${clean.map(tag)}</p></details>`;
  const cards = [
    card('Checked', [bullets([...checkedLines(result), ...notes.slice(0, LINES)]), clean.length > 0 && cleanList]),
    card('Not checked', [
      unchecked.length > 0
        ? markup`<ul class="bullets">${unchecked}</ul>`
        : markup`<p>${coverage.pagesUnchecked === 0 ? 'No sitemap and no listed page was left out.' : 'No page was opened.'}</p>`,
      optional.length > 0 && optionalList,
    ]),
    baseline &&
      card('Baseline', [
        markup`<p>${baselineLine(baseline)}.</p>`,
        baseline.fixed > 0 && bullets(fixedLines(baseline).slice(0, LINES)),
      ]),
  ];
  return {
    id: 'coverage',
    title: 'What was checked',
    tab: 'Coverage',
    lead: 'The verdict speaks only for what was checked.',
    body: markup`<div class="grid">${cards}</div>${glossary()}`,
  };
}

function skippedItem({ reason, partly, checks }: SkippedChecks): Markup {
  return markup`<li>${capitalize(short(reason))}<br><small>${partly ? 'Ran in part' : 'Skipped'}:</small> ${checks.map(tag)}</li>`;
}

function tag(check: string): Markup {
  return markup`<code class="tag">${check}</code> `;
}
