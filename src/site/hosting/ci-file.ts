import { readFileSync } from 'node:fs';
import { fieldsOf } from '../../model/fields.js';

/**
 * Parses the CI files whose text matches `telltale`. One that cannot be read is left out, since a CI file only points
 * to the host and holds none of its rules.
 */
export async function readCiFiles(
  files: readonly string[],
  telltale: RegExp,
): Promise<Map<string, Record<string, unknown>>> {
  const parsed = new Map<string, Record<string, unknown>>();
  for (const file of files) {
    const text = attempt(() => readFileSync(file, 'utf8')) ?? '';
    if (!telltale.test(text)) continue;
    const { parseAllDocuments } = await import('yaml');
    // GitLab allows a header of inputs as a document before the jobs.
    const document = parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: 'silent' }).at(-1);
    if (document?.errors.length === 0)
      parsed.set(file, fieldsOf(attempt((): unknown => document.toJS({ maxAliasCount: 5000 }))));
  }
  return parsed;
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
