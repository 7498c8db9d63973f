import { UsageError } from '../model/errors.js';
import { sniffSitemap } from '../parse/sniff.js';
import { batched, type RecordBatch } from './batch.js';
import type { FieldNames } from './field-names.js';
import { type Input, isZip, refuseOldWorkbook } from './input.js';
import { readJson, startsAsNdjson } from './json.js';
import { readNdjson } from './ndjson.js';
import { readUrlList } from './url-list.js';

/** Comments and code fences above the content. */
const PREAMBLE = /^(?:\s|(?:\/\/ |```).*)*/;
const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;
/** A list of URLs has no second cell. */
const SEVERAL_CELLS = /^[^\n]*?(\t\S|[,;]\s*("|\d{4}-\d\d|[01][.,]\d|[a-z]+[,;]))|^[^\n/]*[,;|]|^[^\n/~]+~/i;

/** Reads a record file of any format. Its content tells which, so standard input needs no name. */
export async function* readRecords(input: Input, names: FieldNames): AsyncGenerator<RecordBatch> {
  yield* await chooseReader(input, names);
}

async function chooseReader(input: Input, names: FieldNames): Promise<AsyncIterable<RecordBatch>> {
  const { name } = input;
  if (isZip(input)) {
    const { readXlsx } = await import('./xlsx.js');
    return batched(name, readXlsx(input, names));
  }
  refuseOldWorkbook(input);
  const head = input.head.toString().replace(/^\ufeff/, '');
  const content = head.slice(PREAMBLE.exec(head.slice(0, 4000))?.[0].length);
  if (/^<(?!https?:)/.test(content)) throw xmlError(name, content);
  if (startsAsNdjson(content, names)) return readNdjson(input);
  if (/^(\{|\[\s*[[\]{"]|\[\s*$)/.test(content)) return batched(name, readJson(input));

  const { detectDialect, noDialectError, readCsv } = await import('./csv.js');
  const dialect = detectDialect(head, names);
  if (dialect) return batched(name, readCsv(input, dialect, names));
  const isTable = TABLE_NAME.test(name)
    ? /^[^\n]*[,;\t]|^(?!"?(https?:|\/))./.test(content)
    : SEVERAL_CELLS.test(content.slice(0, 4000));
  if (isTable && !content.startsWith('#')) throw noDialectError(name, head);
  return batched(name, readUrlList(input));
}

function xmlError(name: string, head: string): UsageError {
  const start = head.slice(0, 2000);
  let advice = 'If it is an error page, export the records again.';
  if (/<mediawiki\b/.test(start)) advice = 'Add --from mediawiki.';
  else if (start.includes('base.google.com')) advice = 'Add --from merchant.';
  else if (['urlset', 'index', 'rss', 'atom'].includes(sniffSitemap(Buffer.from(head)).kind))
    advice = 'Add --from sitemap.';
  return new UsageError(`${name} is XML or HTML, not a record file. ${advice}`);
}
