import * as auditing from '../../src/run/audit.js';
import * as diffing from '../../src/run/diff.js';
import * as linting from '../../src/run/lint.js';
import { recordRun } from '../../src/run/record.js';

// As the command line runs them, but without a report. Unlike the library's, their errors name flags.

export const lint = (paths, options = {}) =>
  recordRun('lint', [], options, (record) => linting.lint(paths, options, record));

export const audit = (targets, options = {}) =>
  recordRun('audit', [], options, (record) => auditing.audit(targets, options, record));

export const diff = (previous, present, options = {}) =>
  recordRun('diff', [], options, (record) => diffing.diff(previous, present, options, record));
