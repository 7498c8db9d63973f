import type { EntryChecker } from '../../findings/entry-checker.js';
import { type Element, element } from '../../model/element.js';
import { type Entry, entryOf } from '../../model/entry.js';
import { NAMESPACES } from '../../model/namespaces.js';
import type { ReadOptional } from '../../records/read-context.js';
import { FieldError } from '../../records/values.js';
import type { BatchLog } from './batch-log.js';

/** The field of a record that each child of an entry is made from, where the two names differ. */
const FIELDS: Record<string, string> = { loc: 'url', link: 'alternates', image: 'images', video: 'videos' };

/**
 * Runs the entry checks of `lint`. Where `optional` lets a value go, the entry comes back without the children that
 * fail.
 */
export function checkEntry(entry: Entry, checker: EntryChecker, optional: ReadOptional, log: BatchLog): Entry {
  const { children } = entry.element;
  const findings = checker.check(entry);
  // The selector has already left out every URL whose query string is an error.
  const error = findings.find(({ check, severity }) => severity === 'error' && check.id !== 'url/query-string');
  if (!error) {
    for (const { check, severity, remark } of findings) if (severity === 'warning') log.warn(check.id, remark.message);
    return entry;
  }
  const culprit = children.find((child) => contains(child, error.at));
  const field = culprit ? (FIELDS[culprit.name] ?? culprit.name) : 'record';
  const fault = new FieldError(field, `fails ${error.check.id}: ${error.remark.message}`);
  if (!culprit || culprit === entry.loc) throw fault;
  optional(() => {
    throw fault;
  });
  const rest = children.filter((child) => child !== culprit);
  return checkEntry(entryOf(element(NAMESPACES.sitemap, 'url', rest)), checker, optional, log);
}

function contains(parent: Element, wanted: Element): boolean {
  return parent === wanted || parent.children.some((child) => contains(child, wanted));
}
