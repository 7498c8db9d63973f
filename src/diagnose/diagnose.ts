import type { FindingLog } from '../findings/finding-log.js';
import type { Finding } from '../model/finding.js';
import { type ExplainedFault, type SettingCause, type SettingFix } from '../model/setting.js';
import type { RunSummary } from '../model/summary.js';
import { parseAddress } from '../model/url.js';
import type { AuditOptions } from '../options/types.js';
import type { Advice } from '../project/generator.js';
import type { SiteProject } from '../project/site-project.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { diagnoseBasePath } from './base-path.js';
import { diagnoseBuildDates } from './build-dates.js';
import { type Diagnosis, type Evidence, type Fault, gatherEvidence } from './evidence.js';
import { diagnoseHiddenPages, diagnoseHiddenSite } from './hidden.js';
import { identifyMaker, type Maker } from './identify.js';
import { diagnoseLocaleSitemaps } from './locale-sitemaps.js';
import { diagnoseSiteUrl } from './site-url.js';
import { diagnoseSlash } from './slash.js';
import { findCopiedFiles, findPageSource, pathIn } from './sources.js';
import { showsCause } from './symptoms.js';

/** A fault goes to the first cause that explains it. */
const DIAGNOSES: [SettingCause, (evidence: Evidence) => Diagnosis | undefined | Promise<Diagnosis | undefined>][] = [
  ['site-url', diagnoseSiteUrl],
  ['base-path', diagnoseBasePath],
  ['slash', diagnoseSlash],
  ['hidden-site', diagnoseHiddenSite],
  ['hidden-pages', diagnoseHiddenPages],
  ['locale-sitemaps', diagnoseLocaleSitemaps],
  ['build-dates', diagnoseBuildDates],
];

/** Finds what people have to edit: the settings that explain a run's findings, and the sources of its examples. */
export async function diagnose(
  run: RunSummary,
  set: SitemapSet,
  log: FindingLog,
  options: Pick<AuditOptions, 'sources' | 'sample'>,
): Promise<Pick<RunSummary, 'settings' | 'sources'>> {
  const settings: SettingFix[] = [];
  const sources = new Map<string, string>();
  const urls = new Set(run.findings.flatMap(listExampleUrls));
  for (const site of set.sites.filter(({ reference }) => !reference)) {
    const evidence = gatherEvidence(run, set, log, site);
    const present = await findCauses(run, evidence);
    const maker = await identifyMaker(evidence, present.size > 0 && options.sample !== 0);
    if (!maker) continue;
    const { project } = maker;
    const copies = project ? findCopiedFiles(evidence, project) : new Map<string, string>();
    for (const [built, original] of copies) sources.set(built, original);
    for (const [cause, diagnosis] of present) {
      // No setting reaches a file that is written by hand. That the pages are noindex is not that file's doing.
      const faults = diagnosis.faults.filter(
        ({ example }) => cause === 'hidden-site' || !copies.has(example.sitemap ?? ''),
      );
      const isShown = faults.some(({ example }) => example.sitemap !== site.robots?.location || !site.robots);
      const setting = isShown && askGenerator(maker, cause, diagnosis);
      if (setting) settings.push({ ...setting, site: site.baseUrl, explains: withEffects(run.findings, faults) });
    }
    for (const url of project ? urls : []) {
      const source = project && findPageSource(evidence, project, url);
      if (source !== undefined) sources.set(url, source);
    }
  }
  if (options.sources) {
    const findSource = (await import('../sitemaps/source-files.js')).sourceFinder(options.sources);
    for (const url of urls) {
      const address = parseAddress(url);
      const source = address && findSource(address);
      if (source !== undefined) sources.set(url, source);
    }
  }
  return {
    ...(settings.length > 0 && { settings }),
    ...(sources.size > 0 && { sources: Object.fromEntries(sources) }),
  };
}

async function findCauses(run: RunSummary, evidence: Evidence): Promise<Map<SettingCause, Diagnosis>> {
  const present = new Map<SettingCause, Diagnosis>();
  let { faults } = evidence;
  for (const [cause, diagnoseCause] of DIAGNOSES) {
    const diagnosis = showsCause(run, cause) ? await diagnoseCause({ ...evidence, faults }) : undefined;
    if (!diagnosis?.faults.length) continue;
    present.set(cause, diagnosis);
    faults = faults.filter((fault) => !diagnosis.faults.includes(fault));
  }
  return present;
}

function askGenerator(
  { generator, project }: Maker,
  cause: SettingCause,
  { title, symptom }: Diagnosis,
): Omit<SettingFix, 'explains'> | undefined {
  const advice = generator.advice[cause]?.({ ...symptom, project: project?.files });
  return (
    advice && {
      cause,
      generator: generator.name,
      title,
      remedy: advice.remedy,
      ...(project && locate(project, advice)),
    }
  );
}

function locate(project: SiteProject, { file, at = [] }: Advice): Pick<SettingFix, 'file' | 'line'> {
  const path = file ?? project.files.config?.path;
  if (path === undefined) return {};
  const text = project.files.read(path) ?? '';
  for (const pattern of at) {
    const match = new RegExp(pattern, pattern.flags.replace('g', '')).exec(text);
    // A pattern that starts with \s* also takes in the empty lines before its own.
    const start = match && match.index + Math.max(0, match[0].search(/\S/));
    if (start !== null) return { file: pathIn(project, path), line: text.slice(0, start).split('\n').length };
  }
  return { file: pathIn(project, path) };
}

function withEffects(findings: readonly Finding[], faults: readonly Fault[]): ExplainedFault[] {
  const effects = findings.flatMap(({ check, reasons }) =>
    reasons.flatMap(({ reason, causedBy }) =>
      causedBy && faults.some((fault) => fault.check === causedBy.check && fault.reason === causedBy.reason)
        ? { check, reason, causedBy }
        : [],
    ),
  );
  return [...faults.map(({ check, reason }) => ({ check, reason })), ...effects];
}

/** Those of the examples that a report can show. */
function listExampleUrls({ examples, reasons, causes }: Finding): string[] {
  const shown = [...reasons.slice(0, 50), ...causes.slice(0, 50)].map(({ example }) => example);
  return [...examples, ...shown].flatMap(({ url }) => url ?? []);
}
