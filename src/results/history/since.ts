import { placeOfFinding } from '../../findings/fixed.js';
import { sum } from '../../model/counter.js';
import { type Example, type Finding, type Occurrence, SEVERITIES, type SinceState } from '../../model/finding.js';
import type { Since } from '../../model/history.js';
import type { Result } from '../../model/result.js';
import { DEFAULTS } from '../../options/definitions.js';
import type { Database } from '../run-file/database.js';
import type { SavedRun } from '../run-file/open.js';
import { type CauseRow, MARKED_OCCURRENCES, OCCURRENCE_FIELDS, withCause } from '../run-file/run-file.js';
import { compareRuns, countNewlyChecked } from './compare.js';

type Row = Since['checks'][number] & { accepted: number; firstSeen?: string };

/** Compares a run with an earlier one, and gives its result with `since` and with each finding marked. */
export function addSince(database: Database, result: Result, earlier: SavedRun): Result {
  const newlyChecked = database.withAttached(earlier.file.path, 'earlier', () => {
    compareRuns(database, result, earlier.result);
    return countNewlyChecked(database, earlier.result);
  });
  const rows = countByCheck(database).sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.new - a.new,
  );
  const total = (key: SinceState | 'accepted'): number => sum(rows, (row) => row[key]);
  const examplesOf = (state: SinceState): Occurrence[] =>
    total(state) === 0
      ? []
      : database.all(
          `SELECT ${OCCURRENCE_FIELDS} FROM ${MARKED_OCCURRENCES} WHERE since = ?
          ORDER BY instr('error warning info', severity), id LIMIT ${DEFAULTS.maxExamples}`,
          [state],
        );
  const since: Since = {
    file: earlier.path,
    now: earlier.result.now,
    new: total('new'),
    fixed: total('fixed'),
    persisting: total('persisting'),
    unchecked: total('unchecked'),
    newErrors: sum(rows, (row) => (row.severity === 'error' ? row.new : 0)),
    newlyChecked,
    accepted: total('accepted'),
    checks: rows.map(({ check, severity, fixed, persisting, unchecked, ...row }) => ({
      check,
      severity,
      new: row.new,
      fixed,
      persisting,
      unchecked,
    })),
    examples: [...examplesOf('fixed'), ...examplesOf('unchecked')],
  };
  const findings = result.findings.map((finding) => {
    const row = rows.find(({ check, severity }) => check === finding.check && severity === finding.severity);
    return row ? markFinding(database, finding, row) : finding;
  });
  return { ...result, findings, since };
}

/** `GROUP BY` would sort all occurrences, which is slow once they no longer fit into memory. */
function countByCheck(database: Database): Row[] {
  database.exec(`
    CREATE TEMP TABLE counts (
      "check", severity, new, persisting, fixed, unchecked, accepted, firstSeen, PRIMARY KEY ("check", severity)
    ) WITHOUT ROWID;
    INSERT INTO counts
    SELECT "check", severity, since = 'new', since = 'persisting', since = 'fixed', since = 'unchecked',
      accepted AND NOT earlier, CASE WHEN NOT accepted AND NOT earlier THEN first_seen END
    FROM ${MARKED_OCCURRENCES} WHERE since IS NOT NULL
    ON CONFLICT DO UPDATE SET new = new + excluded.new, persisting = persisting + excluded.persisting,
      fixed = fixed + excluded.fixed, unchecked = unchecked + excluded.unchecked, accepted = accepted + excluded.accepted,
      firstSeen = coalesce(min(firstSeen, excluded.firstSeen), firstSeen, excluded.firstSeen)`);
  return database.all('SELECT * FROM counts ORDER BY 1, 2');
}

/** New occurrences are what a reader came for, so they take the first places among the examples. */
function markFinding(database: Database, finding: Finding, row: Row): Finding {
  const { check, severity, examples, causes, reasons } = finding;
  const own = `FROM ${MARKED_OCCURRENCES} WHERE "check" = ? AND severity = ? AND NOT accepted AND NOT earlier`;
  const mark = (example: Example): Example => {
    const { url, sitemap = null, line = null, column = null, message } = example;
    const place = url === undefined ? null : placeOfFinding(url);
    const [marks] = database.all<Pick<Example, 'since' | 'firstSeen'>>(
      `SELECT since, first_seen AS firstSeen ${own}
      AND place = coalesce(?3, (SELECT url FROM run.files WHERE location = ?4), ?4, '')
      AND sitemap IS ?4 AND line IS ?5 AND "column" IS ?6 AND message = ?7 LIMIT 1`,
      [check, severity, place, sitemap, line, column, message],
    );
    return { ...example, ...marks };
  };
  const marked = examples.map(mark);
  const shownNew = marked.filter(({ since }) => since === 'new');
  const identify = ({ url, sitemap, line, column, message }: Example): string =>
    [url, sitemap, line, column, message].join('\0');
  const shown = new Set(shownNew.map(identify));
  const moreNew =
    shownNew.length < Math.min(row.new, examples.length)
      ? database
          .all<Example & CauseRow>(
            `SELECT message, url, subject, reason, sitemap, line, "column", remedy, since, first_seen AS firstSeen,
          caused_by, cause_reason ${own} AND since = 'new' ORDER BY id LIMIT ${examples.length}`,
            [check, severity],
          )
          .map(withCause)
      : [];
  const others = [
    ...moreNew.filter((example) => !shown.has(identify(example))),
    ...marked.filter(({ since }) => since !== 'new'),
  ];
  return {
    ...finding,
    examples: [...shownNew, ...others].slice(0, examples.length),
    causes: causes.map((cause) => ({ ...cause, example: mark(cause.example) })),
    reasons: reasons.map((cause) => ({ ...cause, example: mark(cause.example) })),
    since: { new: row.new, persisting: row.persisting - row.accepted },
    firstSeen: row.firstSeen,
  };
}
