import type { RecordSite } from '../../catalog/sites.js';
import type { GenerateCheckId } from '../../checks/generate-checks.js';
import type { Layout } from '../../model/layout.js';
import type { GenerateExample } from '../../model/generate-result.js';
import type { RecordInput } from '../../model/record.js';
import type { GenerateOptions } from '../../options/types.js';
import type { RecordBatch } from '../../records/batch.js';
import type { PageDates } from './page-dates.js';

/** Paths, `-` for standard input, URLs for the sources that fetch, or the records themselves. */
export type Inputs = string | readonly string[] | Iterable<RecordInput> | AsyncIterable<RecordInput>;

/** Set when `lint` or `audit` reads the records only to compare a suite with them. */
export interface Comparing {
  /** There is no layout, so entries get only the values that their records state. */
  statedOnly: boolean;
  /** The records that `generate` would refuse are left out. Without it, as much of each is compared as can be read. */
  skipInvalid: boolean;
}

/** What the steps of a run have to say about the run as a whole. */
export interface Remarks {
  notes: string[];
  warnings: (GenerateExample & { check: GenerateCheckId })[];
}

export interface SourceContext {
  options: GenerateOptions;
  /** Undefined when nothing is written to disk. */
  out: string | undefined;
  remarks: Remarks;
  now: number;
  /** Empty when the base URL is to be inferred. */
  sites: readonly RecordSite[];
  comparing?: Comparing;
}

export interface RecordSource {
  /** The batches of one input. */
  read: (input: string) => AsyncIterable<RecordBatch>;
  /** `read` is called once, with a name for all the inputs. */
  readsAllAtOnce?: boolean;
  /** The user cannot edit the records, so a bad optional value is dropped with a warning. */
  lenient?: boolean;
  /** Each language is a site of its own. */
  byLanguage?: boolean;
  /** In place of `flat`. */
  layout?: Layout;
  /** For a source of pages: what it remembers of them from run to run. */
  pageDates?: PageDates;
  /** The stylesheet that the input names. Asked for once all is read. */
  findStylesheet?: () => string | undefined;
}
