import { sum } from '../../model/counter.js';
import type { Result } from '../../model/result.js';
import { EFFECT_OF } from '../../model/unchecked.js';

// What a run file knows of each URL: its own answers, and behind them its table `earlier_answers`.

type Schema = 'run' | 'earlier';

/** The codes of a page that is not asked for, even when its turn has come. */
export const OUT_OF_REACH = "'blocked', 'blocked-unreported', 'not-contactable'";
const CHOSEN = Object.entries(EFFECT_OF).flatMap(([code, effect]) => (effect === 'chosen' ? `'${code}'` : []));
const NOT_ASKED = `${CHOSEN.join()}, ${OUT_OF_REACH}, 'interrupted'`;

export function toSeconds(clock: string): number {
  return Math.floor(Date.parse(clock) / 1000);
}

/** The first listing of each URL, with the latest date that any of its listings gives. */
export function selectListings(schema: Schema): string {
  return `SELECT first.id, first.href, coalesce(later.lastmod, first.lastmod) AS lastmod,
      coalesce(later.date_only, first.date_only) AS date_only
    FROM ${schema}.listings AS first LEFT JOIN ${schema}.listings AS later ON later.id = (
      SELECT id FROM ${schema}.listings WHERE repeats = first.id AND lastmod > coalesce(first.lastmod, lastmod - 1)
      ORDER BY lastmod DESC LIMIT 1
    ) WHERE first.repeats IS NULL`;
}

/** Whether an answer shows its page, and says as much of it as the row `past` does. */
export function supersedes(answer: string, past: string): string {
  return `coalesce(${answer}.status < 300 AND ${answer}.status <> 204 AND ${answer}.blank IS NOT 1
    AND (${answer}.digest NOTNULL OR ${past}.digest IS NULL), 0)`;
}

/**
 * Two queries with the columns of `earlier_answers` and an `id`, as they stand after the run: for the URLs that it
 * lists, and for those that it only remembers. The first also has what the run itself did: `code`, `is_asked`, and
 * `asked_before`.
 */
export function selectKnown(schema: Schema, run: Result): [listed: string, unseen: string] {
  const now = toSeconds(run.now);
  const isAsked = `(answer.status NOTNULL OR answer.unchecked_code NOT IN (${NOT_ASKED}))`;
  // A new or modified page that gives no answer stays so for one more try. After that it waits with the others.
  const isSettled = `(answer.status NOTNULL OR (${isAsked} AND past.asked IS NOT past.checked))`;
  // When the host failed, every page that was asked for gets that second try. It would otherwise wait a whole round.
  const listed = hasHostFailed(run) ? `coalesce(past.listed, iif(${isAsked}, ${now}, NULL))` : 'past.listed';
  const shown = (column: string, value: string): string =>
    `iif(${supersedes('answer', 'past')}, ${value}, past.${column}) AS ${column}`;
  return [
    `SELECT listing.id, listing.href, NULL AS missing, answer.unchecked_code AS code,
      ${isAsked} AS is_asked, past.asked AS asked_before,
      iif(${isSettled}, NULL, ${listed}) AS listed,
      iif(${isAsked}, ${now}, past.asked) AS asked,
      iif(answer.status NOTNULL, ${now}, past.checked) AS checked,
      iif(${isSettled} OR past.listing IS NULL, listing.lastmod, past.known_lastmod) AS known_lastmod,
      ${shown('shown', String(now))}, ${shown('lastmod', 'listing.lastmod')}, ${shown('date_only', 'listing.date_only')},
      ${['title', 'digest', 'digest_parts'].map((column) => shown(column, `answer.${column}`)).join()}
    FROM (${selectListings(schema)}) AS listing
    LEFT JOIN ${schema}.answers AS answer ON answer.listing = listing.id
    LEFT JOIN ${schema}.earlier_answers AS past ON past.listing = listing.id`,
    `SELECT listing AS id, * FROM ${schema}.earlier_answers WHERE href NOTNULL`,
  ];
}

/** More than a fifth of the pages that were asked for gave no answer. */
function hasHostFailed({ pages, coverage }: Result): boolean {
  return (
    sum(pages?.unchecked ?? [], ({ code, count }) => (code === 'no-answer' ? count : 0)) * 4 > coverage.pagesChecked
  );
}
