import { type BrandFiles, resolveBrandFiles } from '../catalog/brand-files.js';
import { resolveLayout } from '../catalog/layout.js';
import type { RecordSite } from '../catalog/sites.js';
import { refuseBadLimits } from '../changes/settings.js';
import { UsageError } from '../model/errors.js';
import type { Layout } from '../model/layout.js';
import { LIMITS } from '../model/limits.js';
import { hasHttpScheme } from '../model/url.js';
import { quote } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import type { CheckOptions, GenerateOptions } from '../options/types.js';
import { TimeZone } from '../records/time-zone.js';
import { defaultJobs } from '../workers/jobs.js';
import type { Comparing, RecordSource } from './sources/source.js';
import { refuseBadStylesheet } from './stylesheet.js';

/** The options that a worker gets as they are. */
const PASSED_ON = [
  'values',
  'include',
  'exclude',
  'timezone',
  'dateOrder',
  'publication',
  'imageLicense',
  'youtubeLocation',
  'lang',
  'maxExamples',
  'skipInvalid',
] as const;

/** The options with their defaults filled in, as plain data that a worker can be sent. */
export interface GenerateSettings
  extends Pick<GenerateOptions, (typeof PASSED_ON)[number] | 'columns'>, Pick<RecordSource, 'byLanguage' | 'lenient'> {
  jobs: number;
  maxEntries: number;
  now: number;
  layout: Layout;
  brandFiles: BrandFiles;
  checks: CheckOptions;
  sites: RecordSite[];
  /** Nobody named the site; it was taken from the records. */
  inferred: boolean;
  /** The origins at which the user said the site is, which may therefore be private. */
  namedOrigins: string[];
  /** URLs that the source leaves out get a row too, so that the guard knows why. It is off for feeds, which have many. */
  keepsPassedOver: boolean;
  /** Set when nothing is written, because `lint` or `audit` compares a suite with the records. */
  comparing?: Comparing;
}

/** A URL such as `s3://bucket`, or `user@host:path`. One letter before a colon is a drive. */
const REMOTE_PLACE = /^(?:[a-z][a-z\d+.-]+:\/|[\w.-]+@[\w.-]+:)/i;

/** Returns the output folder. */
export function refuseBadPlaces({ out, hreflangMap, state }: GenerateOptions): string {
  if (!out) throw new UsageError('Say where the sitemaps go: --out <folder>, or "out" in the config.');
  refuseNonLocalPath('--out', out, 'folder');
  if (hreflangMap !== undefined) refuseNonLocalPath('--hreflang-map', hreflangMap, 'file');
  if (state !== undefined) refuseNonLocalPath('--state', state, 'folder');
  return out;
}

/** A program's options have not been through the config's schema. */
export function refuseBadOptions(options: GenerateOptions): void {
  const { jobs = 1, maxEntries = 1, imageLicense = '/', stylesheet } = options;
  if (stylesheet !== undefined) refuseBadStylesheet(stylesheet);
  refuseBadLimits(options);
  if (!Number.isInteger(maxEntries) || maxEntries < 1 || maxEntries > LIMITS.entries) {
    throw new UsageError(`maxEntries must be a whole number from 1 to ${LIMITS.entries}.`);
  }
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError('jobs must be a whole number from 1.');
  if (!hasHttpScheme(imageLicense) && !imageLicense.startsWith('/')) {
    throw new UsageError(
      `imageLicense ${quote(imageLicense)} must be the URL of the licence, or a path that starts with "/".`,
    );
  }
}

function refuseNonLocalPath(flag: string, path: string, kind: 'folder' | 'file'): void {
  if (path === '-')
    throw new UsageError(`${flag} takes a ${kind}, and "-" is none: generate cannot write to standard output.`);
  if (!REMOTE_PLACE.test(path)) return;
  // The path is not echoed in full, since a URL may hold a password.
  const place = /^[^@]*:\//.test(path) ? `a URL (${path.slice(0, path.indexOf(':'))}://…)` : 'one on another host';
  throw new UsageError(`${flag} takes a local ${kind}, not ${place}. Generate into a ${kind}, then upload that.`);
}

/** Custom checks do not run, since entries are not final yet. Their ids stay, because the config may name them. */
export function pickCheckOptions(options: CheckOptions, now: number): CheckOptions {
  const { preset, checks, overrides, allowParameters } = options;
  const customChecks = options.customChecks?.map(({ id }) => ({ id }));
  return { preset, checks, overrides, allowParameters, customChecks, now: new Date(now) };
}

export function resolveSettings(
  options: GenerateOptions,
  source: RecordSource,
  known: Pick<GenerateSettings, 'now' | 'checks' | 'sites' | 'inferred' | 'comparing'>,
): GenerateSettings {
  const { timezone, from = DEFAULTS.from } = options;
  // A name that is no zone is refused even if no record needs it yet.
  if (timezone !== undefined) TimeZone.named(timezone);
  const layout = resolveLayout(options.layout ?? source.layout ?? 'flat');
  return {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, options[key]])),
    ...known,
    columns: from === 'records' ? options.columns : undefined,
    jobs: options.jobs ?? defaultJobs('generate'),
    maxEntries: options.maxEntries ?? DEFAULTS.maxEntries,
    layout,
    brandFiles: resolveBrandFiles(options.brandFiles, layout),
    namedOrigins: known.inferred && from !== 'site' ? [] : known.sites.map(({ baseUrl }) => new URL(baseUrl).origin),
    byLanguage: source.byLanguage,
    lenient: source.lenient,
    keepsPassedOver: source.pageDates !== undefined || options.transform !== undefined,
  };
}
