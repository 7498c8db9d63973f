import { messageOf } from '../../model/errors.js';
import type { Result } from '../../model/result.js';
import { Tokens } from '../../model/tokens.js';
import { parseResult, withoutTokens } from '../load.js';
import { Database } from './database.js';
import { Draft } from './draft.js';
import { requireRunFile, unreadableRunFile } from './header.js';
import { maskStoredTokens } from './mask-tokens.js';
import { fillVersion1, planSchema } from './migrate.js';
import { RunFile } from './run-file.js';

/** Those that every release has written. */
const FIRST_TABLES =
  'run, sites, files, robots, templates, listings, alternates, answers, search, crawls, overrides, occurrences, changes, comparison';

export interface SavedRun {
  /** Where the user keeps it. */
  path: string;
  file: RunFile;
  result: Result;
}

interface OpenSettings {
  /** Reads all of the file, so that damage shows now and under its name, and not in the middle of a join. */
  verify?: boolean;
  /** Gives a copy that can be changed, and then be put into this folder. */
  copy?: { folder: string | undefined };
}

/** Opens a run file of any release. One that differs from today's is migrated in a copy, and stays as it is. */
export function openRun(path: string, { verify = true, copy }: OpenSettings = {}): SavedRun {
  const { version, file, result } = attach(path, verify);
  const tokens = new Tokens(result.targets);
  if (!copy && tokens.isEmpty && planSchema(file.database).length === 0) return { path, file, result };
  file.close();
  const draft = new Draft(copy?.folder, path);
  if (version === 1) fillVersion1(draft.database, result);
  if (!tokens.isEmpty) maskStoredTokens(draft.database, tokens);
  return { path, file: draft, result: withoutTokens(result) };
}

/** The result in a run file, which needs no migration. */
export function readRun(path: string, { verify = true } = {}): Result {
  const { file, result } = attach(path, verify);
  file.close();
  return withoutTokens(result);
}

function attach(path: string, verify: boolean): { version: number; file: RunFile; result: Result } {
  const version = requireRunFile(path);
  const damaged = (problem: string): Error => unreadableRunFile(path, `it is damaged (${problem})`);
  const database = new Database((error) => damaged(messageOf(error)));
  try {
    database.attach(path, 'run', 'ro');
    const [{ found } = { found: 'ok' }] = verify
      ? database.all<{ found: string }>("SELECT quick_check AS found FROM pragma_quick_check(1, 'run')")
      : [];
    if (found !== 'ok') throw damaged(found.split('\n').at(-1) ?? '');
    // A table that somebody dropped must not come back empty, as if nothing had been found.
    database.all(`SELECT 1 AS one FROM ${FIRST_TABLES.replace(/\w+/g, 'run.$&')} LIMIT 0`);
    const [row] = database.all<{ result: string }>('SELECT result FROM run.run');
    const result = parseResult(row?.result ?? '');
    if (!result) throw damaged('it holds no result');
    return { version, file: new RunFile(database, path), result };
  } catch (error) {
    database.close();
    throw error;
  }
}
