import type { WithCheckIds } from './check-ids.js';
import { UsageError } from './model/errors.js';
import type { Inputs } from './generate/generate.js';
import type { GenerateResult } from './model/generate-result.js';
import type { Inspection } from './model/inspection.js';
import type { NextEntry, SitemapRecord } from './model/record.js';
import type { Result } from './model/result.js';
import type { SitemapContent } from './model/sitemap-content.js';
import type {
  AuditOptions,
  Config,
  DiffOptions,
  GenerateOptions,
  Hooks,
  LintOptions,
  RequestOptions,
} from './options/types.js';
import type { Work } from './run/record.js';

export { type CustomCheck, type CustomReport, defineCheck, type PageFacts } from './model/custom-check.js';
export { UsageError };
export type { CheckId, TypedConfig as Config } from './check-ids.js';
export type { Cause, Example, Finding, Level, Occurrence, Severity } from './model/finding.js';
export type { Change } from './model/changes.js';
export type { Layout, LayoutGroup } from './model/layout.js';
export type { Progress, SiteConfig } from './options/types.js';
export type { RecordInput, RecordTransform, SourceRecord } from './model/record.js';
export type { Verdict } from './model/result.js';
export type {
  AuditOptions,
  DiffOptions,
  GenerateOptions,
  GenerateResult,
  Inspection,
  LintOptions,
  NextEntry,
  Result,
  SitemapContent,
  SitemapRecord,
};

export type ReadOptions = Pick<LintOptions, 'baseUrl' | 'map' | 'archivePattern'> &
  RequestOptions &
  Pick<Hooks, 'signal' | 'fetch'>;

/** Those of `generate`, without the ones that concern a folder. */
export type BuildOptions = Omit<
  GenerateOptions,
  'out' | 'dryRun' | 'hreflangMap' | 'keepDates' | 'maxRemoved' | 'allowDrop' | 'maxDrop'
>;

export interface BuiltSitemaps {
  /** By path, with forward slashes. Each file comes after those that it names. */
  files: Map<string, Uint8Array<ArrayBuffer>>;
  result: GenerateResult;
}

type NextEntries = Iterable<NextEntry> | AsyncIterable<NextEntry>;

/** Gives a `sitemapctl.config.ts` its types. */
export function defineConfig<CustomId extends string = never>(config: WithCheckIds<Config, CustomId>): Config;
export function defineConfig(config: Config): Config {
  return config;
}

// Each function loads its own code, so that a config file can import `defineConfig` for next to nothing.

/** Checks sitemaps that are in memory. An index is followed to the files that come with it. */
export function lint<CustomId extends string = never>(
  files: SitemapContent | readonly SitemapContent[],
  options?: WithCheckIds<LintOptions, CustomId>,
): Promise<Result>;
/** Checks sitemap files and folders. It opens no socket unless `against` is a URL. */
export function lint<CustomId extends string = never>(
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- paths and files cannot be mixed
  paths: string | readonly string[],
  options?: WithCheckIds<LintOptions, CustomId>,
): Promise<Result>;
export async function lint(
  paths: string | SitemapContent | readonly (string | SitemapContent)[],
  options: LintOptions = {},
): Promise<Result> {
  return check('lint', paths, options, async (record) => (await import('./run/lint.js')).lint(paths, options, record));
}

/** Checks the sitemaps of sites, sitemap URLs or built folders, and then the pages that they list. */
export function audit<CustomId extends string = never>(
  targets: string | readonly string[],
  options?: WithCheckIds<AuditOptions, CustomId>,
): Promise<Result>;
export async function audit(targets: string | readonly string[], options: AuditOptions = {}): Promise<Result> {
  return check('audit', targets, options, async (record) =>
    (await import('./run/audit.js')).audit(targets, options, record),
  );
}

/** Finds the URLs added, removed and modified between two targets. */
export function diff<CustomId extends string = never>(
  previous: string,
  present: string,
  options?: WithCheckIds<DiffOptions, CustomId>,
): Promise<Result>;
export async function diff(previous: string, present: string, options: DiffOptions = {}): Promise<Result> {
  return check('diff', [previous, present], options, async (record) =>
    (await import('./run/diff.js')).diff(previous, present, options, record),
  );
}

/** Tells all about one URL: from a run file, or by reading the sitemaps of targets and fetching only that page. */
export function inspect<CustomId extends string = never>(
  url: string,
  source: string | readonly string[],
  options?: WithCheckIds<AuditOptions, CustomId>,
): Promise<Inspection>;
export async function inspect(
  url: string,
  source: string | readonly string[],
  options: AuditOptions = {},
): Promise<Inspection> {
  await validate(options, 'inspect');
  return (await import('./run/inspect.js')).inspect(url, source, options).catch(rethrow(url, source, options));
}

/** Writes a suite of sitemaps into `options.out`, from files or from records. */
export function generate<CustomId extends string = never>(
  entries: NextEntries,
  options: WithCheckIds<GenerateOptions, CustomId>,
): Promise<GenerateResult>;
export function generate<CustomId extends string = never>(
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- the released signature stays as it is
  inputs: Inputs,
  options: WithCheckIds<GenerateOptions, CustomId>,
): Promise<GenerateResult>;
export async function generate(inputs: Inputs | NextEntries, options: GenerateOptions): Promise<GenerateResult> {
  await validate(options, 'generate');
  const { withSummaries } = await import('./report/library-outputs.js');
  const work = async (): Promise<GenerateResult> =>
    (await import('./generate/generate.js')).generate(inputs as Inputs, options);
  return withSummaries(options, work).catch(rethrow(inputs, options));
}

/** Gives the files that `generate` would write into an empty folder, and writes nothing. */
export function buildSitemaps<CustomId extends string = never>(
  inputs: Inputs | NextEntries,
  options?: WithCheckIds<BuildOptions, CustomId>,
): Promise<BuiltSitemaps>;
export async function buildSitemaps(inputs: Inputs | NextEntries, options: BuildOptions = {}): Promise<BuiltSitemaps> {
  await validate(options, 'buildSitemaps');
  return (await import('./generate/in-memory.js'))
    .buildInMemory(inputs as Inputs, options)
    .catch(rethrow(inputs, options));
}

/** Streams the entries of any targets as records. If a sitemap cannot be read, it throws after giving the rest. */
export async function* readEntries(
  targets: string | readonly string[],
  options: ReadOptions = {},
): AsyncGenerator<SitemapRecord> {
  await validate(options, 'readEntries');
  const { streamRecords } = await import('./generate/sources/sitemap.js');
  try {
    for await (const { record } of streamRecords(targets, options)) yield record;
  } catch (error) {
    await rethrow(targets, options)(error);
  }
}

async function check(
  name: 'lint' | 'audit' | 'diff',
  targets: unknown,
  options: LintOptions | AuditOptions | DiffOptions,
  work: Work,
): Promise<Result> {
  await validate(options, name);
  // A list that a program made may be empty by mistake, which must not pass for the working directory.
  if (Array.isArray(targets) && targets.length === 0 && !('targets' in options && options.targets?.length))
    throw new UsageError(
      `Name what to check, such as a built folder, or '.' for the project in the working directory.`,
    );
  const [{ listLibraryReports }, { recordRun }] = await Promise.all([
    import('./report/library-outputs.js'),
    import('./run/record.js'),
  ]);
  try {
    return await recordRun(name, listLibraryReports(options), options, work);
  } catch (error) {
    return rethrow(targets, options)(error);
  }
}

function rethrow(...inputs: unknown[]): (error: unknown) => Promise<never> {
  return async (error) => {
    throw (await import('./options/library-wording.js')).inLibraryTerms(error, inputs);
  };
}

async function validate(options: object, name: string): Promise<void> {
  (await import('./options/schema.js')).validateOptions(options, `${name}()`);
}
