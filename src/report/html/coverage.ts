import type { Result } from '../../model/result.js';
import { counted } from '../../model/wording.js';
import { markup } from '../markup.js';
import { baselineLine, checkedLines, fixedLines, uncheckedLines } from '../summary.js';
import { bullets, card, type Section } from './parts.js';

const LINES = 100;

export function coverageSection(result: Result): Section {
  const { baseline, notes, coverage, findings } = result;
  const unchecked = uncheckedLines(result).slice(0, LINES);
  const clean = coverage.checksRun.filter((id) => !findings.some(({ check }) => check === id));
  const cleanList = markup`<details><summary>${counted(clean.length, 'check')} found nothing${baseline && ' new'}</summary><p>${clean.map(
    (id) => markup`<code class="tag">${id}</code> `,
  )}</p></details>`;
  const cards = [
    card('Checked', [bullets([...checkedLines(result), ...notes.slice(0, LINES)]), clean.length > 0 && cleanList]),
    card('Not checked', unchecked.length > 0 ? bullets(unchecked) : markup`<p>Nothing was left out.</p>`),
    baseline &&
      card('Baseline', [
        markup`<p>${baselineLine(baseline)}.</p>`,
        baseline.fixed > 0 && bullets(fixedLines(baseline).slice(0, LINES)),
      ]),
  ];
  return {
    id: 'coverage',
    title: 'Coverage',
    lead: 'The verdict speaks only for what was checked.',
    body: markup`<div class="grid">${cards}</div>`,
  };
}
