import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Severity } from '../../model/finding.js';
import { writeError } from '../../model/write-error.js';
import { replaceFiles } from '../../store/draft-file.js';
import { readStoredJson } from '../../store/stored-json.js';

const BASELINE_VERSION = 2;
const LINES_A_WRITE = 5000;

/** One accepted finding. */
export interface AcceptedFinding {
  check: string;
  url?: string;
  subject?: string;
  /** The gravest that is accepted. An entry of version 1 has none, and accepts any severity and any value. */
  severity?: Severity;
  value?: string;
  /** It was found on the page, by a check that judges sitemaps too. */
  onPage?: true;
  /** As in `Occurrence`: what a run must do again to see that it is fixed. */
  rendered?: true;
  phrase?: string;
  /** A public URL, or a path from the baseline's folder. Beside a `url` it only says where to look for it again. */
  sitemap?: string;
}

const text = z.string().optional();
const entry = z.object({
  check: z.string(),
  url: text,
  subject: text,
  severity: z.enum(['error', 'warning', 'info']).optional(),
  value: text,
  onPage: z.literal(true).optional(),
  rendered: z.literal(true).optional(),
  phrase: text,
  sitemap: text,
});
const KEYS = Object.keys(entry.shape);
const schema = z.object({
  version: z.literal([1, BASELINE_VERSION]),
  // One at a time, because parsing the whole list would copy it.
  accepted: z.array(
    z.custom<AcceptedFinding>((one) => entry.safeParse(one).success, 'expected a "check" and only text values'),
  ),
});

function inKeyOrder(a: AcceptedFinding, b: AcceptedFinding): number {
  const order = (x = '', y = ''): number => (x < y ? -1 : Number(x > y));
  const byFile = a.url ? 0 : order(a.sitemap, b.sitemap);
  return order(a.check, b.check) || order(a.url, b.url) || byFile || order(a.subject, b.subject);
}

export async function readBaseline(path: string): Promise<AcceptedFinding[]> {
  const advice = existsSync(path)
    ? 'Mend it, or delete it and run again with --update-baseline.'
    : 'Add --update-baseline to create it.';
  const { accepted } = await readStoredJson(path, { noun: 'baseline', version: BASELINE_VERSION, schema, advice });
  // Version 1 has this check once a URL, and it is reported once a file.
  for (const one of accepted) if (one.check === 'url/directory') one.url = undefined;
  return accepted;
}

/** Replaces the file in one step. It has one finding a line, in a fixed order, so that a diff of it reads well. */
export async function writeBaseline(path: string, entries: readonly AcceptedFinding[]): Promise<void> {
  try {
    await replaceFiles([{ path, content: chunksOf(entries.toSorted(inKeyOrder)) }]);
  } catch (error) {
    throw writeError('the baseline', path, error);
  }
}

function* chunksOf(entries: readonly AcceptedFinding[]): Generator<string> {
  yield `{\n  "version": ${BASELINE_VERSION},\n  "accepted": [`;
  for (let at = 0; at < entries.length; at += LINES_A_WRITE) {
    const lines = entries.slice(at, at + LINES_A_WRITE).map((one) => `\n    ${JSON.stringify(one, KEYS)}`);
    yield (at > 0 ? ',' : '') + lines.join(',');
  }
  yield '\n  ]\n}\n';
}
