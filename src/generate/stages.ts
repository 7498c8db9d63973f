import { placeRows } from '../catalog/placement.js';
import { checksOf } from '../findings/custom-checks.js';
import { Levels } from '../findings/levels.js';
import { readClock } from '../model/clock.js';
import { LIMITS } from '../model/limits.js';
import { settingsOfTarget } from '../options/targets.js';
import type { GenerateOptions } from '../options/types.js';
import { maxFileBytesIn } from '../site/hosting/file-limit.js';
import type { Spool } from '../store/spool.js';
import { collectRows } from './collect.js';
import { GenerateFindings } from './findings.js';
import { warnOfLayoutSlips } from './layout-warnings.js';
import { openRecords } from './open-records.js';
import { linkAlternates } from './plan/link-alternates.js';
import { RowStore } from './plan/row-store.js';
import { reportMissingRequiredUrls } from './required-urls.js';
import { nothingToListError } from './result.js';
import type { Inputs } from './sources/source.js';
import type { GenerateState } from './state.js';
import { renderProlog } from './stylesheet.js';
import { locateLanguageSuites, locateSuites } from './suite-location.js';

const INVALID_ADVICE = 'Nothing was published. Mend the records, or skip what is invalid with --skip-invalid.';

/** All that `generate` and `buildSitemaps` do before files are cut. Only sources of pages look into `out`. */
export async function placeRecords(
  inputs: Inputs,
  options: GenerateOptions,
  { spool, out }: { spool: Spool; out?: string },
): Promise<GenerateState> {
  const { source, settings, prepared, remarks } = await openRecords(inputs, options, { out, now: readClock(options) });
  const { sites } = settings;
  const siteLocations = source.byLanguage ? undefined : locateSuites(sites);
  const store = new RowStore(spool);
  const findings = new GenerateFindings(options.maxExamples);
  const totals = await collectRows(store, prepared, findings, options, INVALID_ADVICE);
  for (const { check, ...example } of remarks.warnings) findings.report(check, example);

  const placement = placeRows(store, settings.layout, totals.skipped);
  if (placement.urls.size === 0) throw nothingToListError(totals, findings, options);
  const prolog = renderProlog(options.stylesheet ?? source.findStylesheet?.());
  // Which languages there are is known only now.
  const usedSites = store.traits.all.flatMap(({ site, role }) => (role === 'passedOver' ? [] : site));
  const locations = siteLocations ?? locateLanguageSuites(usedSites, sites);
  const { pageDates } = source;
  const levels = new Levels(checksOf(options), options);
  const baseUrls = sites.map(({ baseUrl }) => baseUrl);
  const hostLimit =
    out === undefined
      ? Infinity
      : maxFileBytesIn(out, options.hosting ?? settingsOfTarget(options, out).hosting, baseUrls);
  const state = {
    ...settings,
    ...totals,
    options,
    store,
    placement,
    findings,
    levels,
    remarks,
    locations,
    pageDates,
    prolog,
    maxBytes: Math.min(LIMITS.bytes, hostLimit),
  };
  warnOfLayoutSlips(state);
  reportMissingRequiredUrls(state);
  linkAlternates({ ...state, sites: locations.map(({ site }) => site) });
  return state;
}
