import { type RecordSite, resolveSites, Sites } from '../catalog/sites.js';
import type { GenerateOptions } from '../options/types.js';
import { refuseBadSiteCodes } from './plan/link-alternates.js';
import { prepareAll } from './prepare/prepare-all.js';
import type { PreparedBatch } from './prepare/preparer.js';
import { type GenerateSettings, pickCheckOptions, resolveSettings } from './settings.js';
import { inferSite } from './sources/infer-site.js';
import { openSource } from './sources/open-source.js';
import type { Inputs, RecordSource, Remarks, SourceContext } from './sources/source.js';

interface OpenRecords {
  source: RecordSource;
  settings: GenerateSettings;
  prepared: AsyncIterable<PreparedBatch>;
  /** Filled as the records are read. */
  remarks: Remarks;
}

interface Purpose extends Pick<SourceContext, 'out' | 'now' | 'comparing'> {
  /** Used where the options name no site. Default: the site of the first record. */
  knownSites?: RecordSite[];
}

/** Opens the input and starts preparing its records, for `generate` and for a comparison with `--catalog` alike. */
export async function openRecords(
  inputs: Inputs,
  options: GenerateOptions,
  { out, now, comparing, knownSites }: Purpose,
): Promise<OpenRecords> {
  const checks = pickCheckOptions(options, now);
  const configured = resolveSites(options);
  refuseBadSiteCodes(configured, checks);
  const remarks: Remarks = { notes: [], warnings: [] };
  const source = await openSource(inputs, { options, out, now, sites: configured, comparing, remarks });
  const { pageDates } = source;
  const { transform } = options;
  const read = transform
    ? (await import('./sources/transform.js')).transformRecords(source.batches, transform, options, pageDates)
    : source.batches;
  const inferred = configured.length === 0;
  const { sites, batches } =
    inferred && !knownSites?.length
      ? await inferSite(read, options)
      : { batches: read, sites: inferred ? (knownSites ?? []) : configured };
  const settings = resolveSettings(options, source, { now, checks, sites, inferred, comparing });
  const git = options.lastmod === 'git' ? await import('./dates/git-dates.js') : undefined;
  const dated =
    git?.addGitDates(batches, { options, sites: new Sites(sites, source.byLanguage), now, remarks, pageDates }) ??
    batches;
  // A program's objects may not survive being copied to a worker.
  const jobs = source.isFromProgram || transform ? 1 : settings.jobs;
  return { source, settings, remarks, prepared: prepareAll(dated, settings, jobs) };
}
