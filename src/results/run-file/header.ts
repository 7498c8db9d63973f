import { statSync } from 'node:fs';
import { codeOf, messageOf, UsageError } from '../../model/errors.js';
import { readStart } from '../../site/folder.js';
import { isFolder } from '../../site/url-map.js';
import { loadLibsql } from './libsql.js';

// What the first 100 bytes of an SQLite file tell, without SQLite.

/** It rises when old rows must be filled in (`migrate.ts`). A column that may stay NULL in them needs no new version. */
export const RUN_FILE_VERSION = 2;
/** "smap". */
export const APPLICATION_ID = 0x736d6170;

const MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
const AT = { pageSize: 16, pageCount: 28, version: 60, application: 68 };

const FAULTS: Partial<Record<string, string>> = { ENOENT: 'it does not exist', EACCES: 'permission is denied' };

export function unreadableRunFile(path: string, fault: string): UsageError {
  return new UsageError(
    `Cannot read the run file ${path}: ${fault}. Save one with lint or audit and --format sqlite=run.db.`,
  );
}

/** What a file that starts with these bytes is, if it is SQLite at all. */
export function sniffDatabase(start: Buffer): 'run file' | 'database' | undefined {
  if (start.toString('latin1', 0, MAGIC.length) !== MAGIC) return undefined;
  return start.length >= HEADER_BYTES && start.readUInt32BE(AT.application) === APPLICATION_ID
    ? 'run file'
    : 'database';
}

/** False also for a pipe, which must not lose its first bytes, and for what cannot be read. */
export function isDatabaseFile(path: string): boolean {
  try {
    return statSync(path).isFile() && sniffDatabase(readStart(path, HEADER_BYTES).body) !== undefined;
  } catch {
    return false;
  }
}

/** A missing run.db must be refused as a file, and not be looked up as a host. */
export function isMeantAsRunFile(target: string): boolean {
  return isDatabaseFile(target) || (/^(?!https?:).*\.(db|sqlite3?|json)$/i.test(target) && !isFolder(target));
}

/** Refuses anything but a whole run file of a version that this release reads, and gives that version. */
export function requireRunFile(path: string): number {
  let size: number;
  let start: Buffer;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is a pipe or a device');
    [size, start] = [stats.size, readStart(path, HEADER_BYTES).body];
  } catch (error) {
    throw unreadableRunFile(path, FAULTS[codeOf(error) ?? ''] ?? messageOf(error));
  }
  const fault = findFault(start, size);
  if (fault) throw unreadableRunFile(path, fault);
  const version = start.readUInt32BE(AT.version);
  if (version > RUN_FILE_VERSION) {
    throw new UsageError(
      `The run file ${path} has version ${version}, and this sitemapctl reads up to ${RUN_FILE_VERSION}. Upgrade sitemapctl.`,
    );
  }
  // Without SQLite the run fails here, and not after it has read the sitemaps.
  loadLibsql();
  return version;
}

function findFault(start: Buffer, size: number): string | undefined {
  const kind = sniffDatabase(start);
  if (size === 0) return 'it is empty';
  if (!kind && /^\s*\{/.test(start.toString())) return 'it is JSON, which holds only examples of each finding';
  if (!kind) return 'it is not an SQLite database';
  if (size < HEADER_BYTES) return 'it is cut off';
  if (kind === 'database') return 'it is the database of another program';
  return size < start.readUInt16BE(AT.pageSize) * start.readUInt32BE(AT.pageCount) ? 'it is cut off' : undefined;
}
