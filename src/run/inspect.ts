import { type PageChoice, pageSettings } from '../crawl/settings.js';
import { UsageError } from '../model/errors.js';
import type { Inspection } from '../model/inspection.js';
import { MASK, maskUrl, replaceTokens, withoutLogin } from '../model/masked-url.js';
import { memoize } from '../model/memoize.js';
import { optionsFor } from '../options/taken.js';
import type { AuditOptions } from '../options/types.js';
import { deriveResult } from '../results/derive.js';
import { isDatabaseFile, isMeantAsRunFile } from '../results/run-file/header.js';
import { inspectRun, notAUrlError, resolveInspected } from '../results/run-file/inspect.js';
import { openRun } from '../results/run-file/open.js';
import { checkSite, createAuditContact, planServer } from './audit.js';
import { chooseTargets } from './choose-targets.js';
import { KeptRun } from './kept-run.js';
import { RunRecord } from './record.js';

/** Tells all about one URL: from a run file, or by reading the sitemaps of targets and fetching only that page. */
export async function inspect(
  url: string,
  sources: string | readonly string[],
  options: AuditOptions = {},
): Promise<Inspection> {
  if (!url.includes('/') || isDatabaseFile(url)) throw notAUrlError(maskUrl(url));
  const inspection = await inspectSources(url, [sources].flat(), options);
  // A listed URL is public. Any other came from the user alone, and may hold a token.
  return inspection.listed ? inspection : { ...inspection, url: maskUrl(inspection.url) };
}

async function inspectSources(url: string, all: string[], options: AuditOptions): Promise<Inspection> {
  const path = all.find(isMeantAsRunFile);
  if (path === undefined) return inspectTargets(url, all, optionsFor('inspect', options));
  if (all.length > 1)
    throw new UsageError(`Give inspect the run file ${path} alone. To inspect shards, merge them with report first.`);
  const { file, result } = openRun(path, { verify: false });
  try {
    return inspectRun(file.database, result, asInRun(url, result.targets));
  } finally {
    file.close();
  }
}

/** A run knows a page that repeats the token of a target by its masked URL. */
function asInRun(url: string, targets: readonly string[]): string {
  return replaceTokens(withoutLogin(url), (name, value) =>
    targets.some((target) => target.includes(`${name}=${MASK}`)) ? MASK : value,
  );
}

async function inspectTargets(typed: string, targets: string[], given: AuditOptions): Promise<Inspection> {
  const chosen = await chooseTargets(targets, given, 'audit');
  const contact = createAuditContact(chosen);
  const url = asInRun(typed, contact.targets);
  // The origins are not known until the sitemaps are read, and a path needs one.
  const meantOn = memoize((origin: string) => resolveInspected(url, [origin])?.href);
  const isMeant = (href: string): boolean => href === meantOn(href.slice(0, href.indexOf('/', 8)));
  const choice: PageChoice = {
    sample: 'all',
    seed: 0,
    scope: { summary: {}, isChosen: isMeant, choose: (href) => (isMeant(href) ? 'failed' : 'notIncluded') },
  };
  const { options, whileServed } = planServer(contact, chosen.options);
  const settings = { ...pageSettings(options), ...choice };
  const kept = new KeptRun([], {});
  try {
    const record = new RunRecord(kept.recorder?.rows ?? {}, kept);
    const checks = await record.openChecks(options, { baseline: options.baseline }, contact);
    const result = deriveResult(await whileServed(() => checkSite({ contact, checks }, settings, options, record)));
    options.signal?.throwIfAborted();
    if (result.totals.urls === 0 && result.incomplete.length > 0) throw new UsageError(result.incomplete.join('\n'));
    return inspectRun(kept.file.database, result, url);
  } finally {
    kept.close();
  }
}
