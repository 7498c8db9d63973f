import type { FirstPages } from '../findings/first-pages.js';
import { UsageError } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import type { ExplainedFault, SettingCause, SettingFix } from '../model/setting.js';
import type { RunSummary } from '../model/summary.js';
import type { AuditOptions } from '../options/types.js';
import type { Advice } from '../project/generator.js';
import type { SiteProject } from '../project/site-project.js';
import { remedyOfSetting } from '../report/root-causes.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { diagnoseAddedPath } from './added-path.js';
import { diagnoseBasePath } from './base-path.js';
import { diagnoseBuildDates } from './build-dates.js';
import { diagnoseCanonicalPath } from './canonical-path.js';
import { type Diagnosis, type Evidence, type Fault, gatherEvidence } from './evidence.js';
import { diagnoseHiddenPages, diagnoseHiddenSite } from './hidden.js';
import { identifyMaker, type Maker } from './identify.js';
import { diagnoseLocaleSitemaps } from './locale-sitemaps.js';
import { diagnoseSiteUrl } from './site-url.js';
import { diagnoseSkippedSitemap } from './skipped-sitemap.js';
import { diagnoseSlash } from './slash.js';
import { findCopiedFiles, findGivenSources, findPageSources, listExampleUrls, pathIn } from './sources.js';
import { showsCause } from './symptoms.js';

/** A fault goes to the first cause that explains it. */
const DIAGNOSES: [SettingCause, (evidence: Evidence) => Diagnosis | undefined | Promise<Diagnosis | undefined>][] = [
  ['site-url', diagnoseSiteUrl],
  ['base-path', diagnoseBasePath],
  ['added-path', async (evidence) => (await diagnoseAddedPath(evidence)) ?? diagnoseCanonicalPath(evidence)],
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
  firstPages: FirstPages,
  options: Pick<AuditOptions, 'sources' | 'sample'> & { needsSources: boolean },
): Promise<Pick<RunSummary, 'settings' | 'sources' | 'obstacles' | 'notes'>> {
  const settings: SettingFix[] = [];
  const sources = new Map<string, string>();
  const urls = listExampleUrls(run.findings);
  for (const site of set.sites.filter(({ reference }) => !reference)) {
    const evidence = gatherEvidence(run, set, firstPages, site);
    const present = await findCauses(run, evidence);
    // Only the project can tell why a site has no sitemap.
    if (present.size === 0 && !options.needsSources && evidence.entries > 0) continue;
    const maker = await identifyMaker(
      evidence,
      present.size > 0 && options.sample !== 0,
      present.get('site-url')?.symptom.siteUrl,
    );
    if (!maker) continue;
    const skipped = maker.project && present.size === 0 && diagnoseSkippedSitemap(evidence, maker.project);
    if (skipped) present.set('site-url', skipped);
    const copies = findCopiedFiles(evidence, maker.project);
    for (const [key, file] of [...copies, ...findPageSources(evidence, maker.project, urls)]) sources.set(key, file);
    for (const [cause, diagnosis] of present) {
      const faults = diagnosis.faults.filter((fault) => !isWrittenByHand(fault, cause, diagnosis, copies));
      // The first fault is the one that shows the cause. With no fault to go by, any hand-written sitemap may have it.
      const isOfHandWrittenFile =
        faults[0] !== diagnosis.faults[0] ||
        (faults.length === 0 && evidence.files.some(({ location }) => copies.has(location)));
      const setting = !isOfHandWrittenFile && askGenerator(maker, cause, diagnosis);
      if (setting) settings.push({ ...setting, site: site.baseUrl, explains: withEffects(run.findings, faults) });
    }
  }
  const notes = [...run.notes];
  try {
    for (const [url, file] of await findGivenSources(options.sources, urls)) sources.set(url, file);
  } catch (error) {
    // The run is over by now, and a mistyped pattern must not cost its result.
    if (!(error instanceof UsageError)) throw error;
    notes.push(error.message);
  }
  // Reports show a setting under its findings. One that has none is added to the obstacles or the notes instead.
  const unattached = settings.flatMap((one) =>
    one.explains.length === 0 ? `${one.title}. ${remedyOfSetting(one)}` : [],
  );
  return {
    // An obstacle takes away the verdict, so advice becomes one only where the run has obstacles already.
    ...(run.obstacles.length > 0
      ? { notes, obstacles: [...run.obstacles, ...unattached] }
      : { notes: [...notes, ...unattached], obstacles: [] }),
    ...(settings.length > 0 && { settings }),
    ...(sources.size > 0 && { sources: Object.fromEntries(sources) }),
  };
}

async function findCauses(run: RunSummary, evidence: Evidence): Promise<Map<SettingCause, Diagnosis>> {
  const present = new Map<SettingCause, Diagnosis>();
  let { faults } = evidence;
  for (const [cause, diagnoseCause] of DIAGNOSES) {
    const diagnosis = showsCause(run, cause) ? await diagnoseCause({ ...evidence, faults }) : undefined;
    if (!diagnosis) continue;
    present.set(cause, diagnosis);
    faults = faults.filter((fault) => !diagnosis.faults.includes(fault));
  }
  return present;
}

/**
 * Whether a fault lies in a hand-written file that the build only copies. No setting of the generator can mend that.
 */
function isWrittenByHand(
  { check, example }: Fault,
  cause: SettingCause,
  { symptom }: Diagnosis,
  copies: Map<string, string>,
): boolean {
  // Two faults are not that file's: noindex on every page, and a line that has the right URL already.
  const namesSitemap = check === 'robots/sitemap-url' || check === 'file/unreadable';
  const isRight = cause === 'site-url' && namesSitemap && example.subject?.startsWith(symptom.siteUrl ?? ' ');
  return cause !== 'hidden-site' && !isRight && copies.has(example.sitemap ?? '');
}

function askGenerator(
  { generator, project, page }: Maker,
  cause: SettingCause,
  { title, symptom, alternative, inPage, needsOwnAdvice }: Diagnosis,
): Omit<SettingFix, 'explains'> | undefined {
  if (inPage && !inPage.test(page ?? '')) return undefined;
  // The added path may be the base path setting, which only the project's config can show.
  const fallback = cause === 'added-path' && project && !needsOwnAdvice ? generator.advice['base-path'] : undefined;
  const advise = generator.advice[cause] ?? fallback;
  const advice = advise?.({ ...symptom, project: project?.files });
  if (!advice) return undefined;
  const remedy = [advice.remedy, alternative].filter(Boolean).join(' ');
  return { cause, generator: generator.name, title, remedy, ...(project && locate(project, advice)) };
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

/** The faults that a setting explains, and the side effects of those. */
function withEffects(findings: readonly Finding[], faults: readonly Fault[]): ExplainedFault[] {
  const effects = findings.flatMap(({ check, reasons }) =>
    reasons.flatMap(({ reason, causedBy }) =>
      causedBy &&
      faults.some((fault) => !fault.partly && fault.check === causedBy.check && fault.reason === causedBy.reason)
        ? { check, reason, causedBy }
        : [],
    ),
  );
  return [...faults.map(({ check, reason, partly }) => ({ check, reason, partly })), ...effects];
}
