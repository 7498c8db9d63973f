import { UsageError } from '../../model/errors.js';
import { isObject } from '../../model/fields.js';
import type { RecordInput } from '../../model/record.js';
import { didYouMean, quote } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import { type Source, SOURCES } from '../../options/value-types.js';
import { batched, type Item, type RecordBatch } from '../../records/batch.js';
import { refuseUnwritten } from '../../records/cut-off.js';
import { FieldNames } from '../../records/field-names.js';
import { type Input, openInput } from '../../records/input.js';
import { readRecords } from '../../records/read-records.js';
import type { Inputs, RecordSource, SourceContext } from './source.js';

/** The name under which records from a program are reported. Their line is their number. */
const PROGRAM_INPUT = 'records';

type Opener = (context: SourceContext, paths: readonly string[]) => Promise<RecordSource>;

async function openExport(path: string, { options }: SourceContext): Promise<Input> {
  return refuseUnwritten(await openInput(path, options.signal));
}

function fromFiles(context: SourceContext, read: (input: Input) => AsyncIterable<Item[]>): RecordSource {
  return {
    lenient: true,
    async *read(path) {
      const input = await openExport(path, context);
      yield* batched(input.name, read(input));
    },
  };
}

const OPENERS: Record<Source, Opener> = {
  records: (context) =>
    Promise.resolve({
      async *read(path) {
        yield* readRecords(await openExport(path, context), new FieldNames(context.options.columns));
      },
    }),
  async makaira(context) {
    const { readMakaira } = await import('../../records/makaira.js');
    return { ...fromFiles(context, (input) => readMakaira(input, context.options.lang)), byLanguage: true };
  },
  async merchant(context) {
    const { readMerchant } = await import('../../records/merchant.js');
    return fromFiles(context, readMerchant);
  },
  async mediawiki(context, paths) {
    const { options, now, sites } = context;
    const { countBacklinks, readMediawiki } = await import('../../records/mediawiki.js');
    const backlinksTo = options.backlinks ? await countBacklinks(paths, options.signal) : undefined;
    const baseUrl = sites.length === 1 ? sites[0]?.baseUrl : undefined;
    const source = fromFiles(context, (input) => readMediawiki(input, { now, baseUrl, backlinksTo }));
    return { ...source, layout: { groups: [{ file: '{type}' }] } };
  },
  sitemap: async (context, paths) => (await import('./sitemap.js')).openSitemaps(context, paths),
  html: async (context) => (await import('./pages.js')).openPages('html', context),
  site: async (context) => (await import('./pages.js')).openPages('site', context),
};

/** A list of strings is paths. To pass bare URLs as records, wrap them in any other iterable. */
function asPaths(inputs: Inputs): readonly string[] | undefined {
  if (typeof inputs === 'string') return [inputs];
  return Array.isArray(inputs) && inputs.length > 0 && inputs.every((item) => typeof item === 'string')
    ? inputs
    : undefined;
}

export async function openSource(
  inputs: Inputs,
  context: SourceContext,
): Promise<RecordSource & { batches: AsyncGenerator<RecordBatch>; isFromProgram: boolean }> {
  const { from = DEFAULTS.from } = context.options;
  if (!SOURCES.includes(from))
    throw new UsageError(
      `There is no source ${quote(from)}.${didYouMean(from, SOURCES)} Use one of: ${SOURCES.join(', ')}.`,
    );
  const paths = asPaths(inputs);
  if (!paths && from !== 'records') throw new UsageError(`The source "${from}" reads paths or URLs, not records.`);
  const source = paths
    ? await OPENERS[from](context, paths)
    : { read: () => batched(PROGRAM_INPUT, recordsToItems(inputs, context)) };
  return { ...source, batches: readAll(source, paths ?? [PROGRAM_INPUT], context), isFromProgram: !paths };
}

/** Refuses an input without records: even as one of several, it is most likely a failed export. */
async function* readAll(
  { read, readsAllAtOnce }: RecordSource,
  inputs: readonly string[],
  { comparing }: SourceContext,
): AsyncGenerator<RecordBatch> {
  for (const input of readsAllAtOnce ? [inputs.join(', ')] : inputs) {
    let isEmpty = true;
    for await (const batch of read(input)) {
      isEmpty = false;
      yield batch;
    }
    if (!isEmpty) continue;
    const name = input === '-' ? 'stdin' : input;
    throw new UsageError(
      comparing
        ? `The catalogue ${name} has no records. Check the export.`
        : `There are no records in ${name}. Check the export. Nothing was published.`,
    );
  }
}

async function* recordsToItems(
  records: Iterable<RecordInput> | AsyncIterable<RecordInput>,
  { options }: SourceContext,
): AsyncGenerator<Item[]> {
  let line = 0;
  for await (const record of records) {
    options.signal?.throwIfAborted();
    yield [{ line: ++line, value: copyRecord(record) }];
  }
}

/** A database cursor may fill one object again and again. */
function copyRecord(record: unknown): unknown {
  if (record instanceof URL) return record.href;
  return isObject(record) ? { ...record } : record;
}
