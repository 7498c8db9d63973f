import { type PageChoice, pageSettings } from '../crawl/settings.js';
import { UsageError } from '../model/errors.js';
import type { Inspection } from '../model/inspection.js';
import { memoize } from '../model/memoize.js';
import type { AuditOptions } from '../options/types.js';
import { deriveResult } from '../results/derive.js';
import { isDatabaseFile } from '../results/run-file/header.js';
import { inspectRun, notAUrlError, resolveInspected } from '../results/run-file/inspect.js';
import { openRun } from '../results/run-file/open.js';
import { checkSite, createAuditContact, planServer } from './audit.js';
import { KeptRun } from './kept-run.js';
import { RunRecord } from './record.js';

/** Tells all about one URL: from a run file, or by reading the sitemaps of targets and fetching only that page. */
export async function inspect(
  url: string,
  sources: string | readonly string[],
  options: AuditOptions = {},
): Promise<Inspection> {
  if (!url.includes('/') || isDatabaseFile(url)) throw notAUrlError(url);
  const all = [sources].flat();
  const path = all.find(isRunFile);
  if (path === undefined) return inspectTargets(url, all, options);
  if (all.length > 1)
    throw new UsageError(`Give inspect the run file ${path} alone. To inspect shards, merge them with report first.`);
  const { file, result } = openRun(path, { verify: false });
  try {
    return inspectRun(file.database, result, url);
  } finally {
    file.close();
  }
}

/** A missing run.db must be refused as a file, and not be looked up as a host. */
function isRunFile(source: string): boolean {
  return isDatabaseFile(source) || /^(?!https?:).*\.(db|sqlite3?|json)$/i.test(source);
}

async function inspectTargets(url: string, targets: string[], given: AuditOptions): Promise<Inspection> {
  // The origins are not known until the sitemaps are read, and a path needs one.
  const meantOn = memoize((origin: string) => resolveInspected(url, [origin])?.href);
  const isMeant = (href: string): boolean => href === meantOn(href.slice(0, href.indexOf('/', 8)));
  // A config's sample, shards and comparisons are for whole runs, and have no say here.
  const choice: PageChoice = {
    sample: 'all',
    seed: 0,
    scope: { summary: {}, isChosen: isMeant, choose: (href) => (isMeant(href) ? 'failed' : 'notIncluded') },
  };
  const contact = createAuditContact(targets, given);
  const { options, whileServed } = planServer(contact, given);
  const settings = { ...pageSettings(options), ...choice };
  const kept = new KeptRun([], {});
  try {
    const record = new RunRecord(kept.recorder?.rows ?? {}, kept);
    const checks = await record.openChecks(options, { baseline: options.baseline });
    const result = deriveResult(await whileServed(() => checkSite({ contact, checks }, settings, options, record)));
    options.signal?.throwIfAborted();
    if (result.totals.urls === 0 && result.incomplete.length > 0) throw new UsageError(result.incomplete.join('\n'));
    return inspectRun(kept.file.database, result, url);
  } finally {
    kept.close();
  }
}
