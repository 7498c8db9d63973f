import { sum } from '../model/counter.js';
import {
  type Cause,
  compareCauses,
  type Example,
  type Finding,
  isGraver,
  reasonKey,
  SEVERITIES,
  type SiteWideCause,
} from '../model/finding.js';
import { findExplained, type SettingFix } from '../model/setting.js';

/** One kind of fault of one finding. */
export interface FaultKind {
  finding: Finding;
  cause: SiteWideCause;
}

/** A fault that has to be mended itself, and those that go away with it. */
export interface RootFault extends FaultKind {
  effects: FaultKind[];
  /** The setting that mends it. What else that setting explains, of whatever check, is among the `effects`. */
  setting?: SettingFix;
  /** In its place, for a fault that several sites have: the settings of those for which one is known. */
  settingsOfSites?: SettingFix[];
}

/** A finding as reports show it: without the side effects that stand under their causes, and with its own. */
export interface FoldedFinding {
  /**
   * Its counts are whole. Its examples and causes are only those that are not folded away. Where a setting explains
   * them, their `remedy` is that setting's, with its place, so `listRemedies` needs to know nothing of settings.
   */
  finding: Finding;
  roots: RootFault[];
  /** How many of its occurrences stand under other findings, and the checks of those. */
  folded: number;
  foldedUnder: string[];
  /** Those that explain some of it. A setting's `title` says what is wrong in one line. */
  settings: SettingFix[];
  /** For one of the examples of `finding`, of its causes or of its reasons. */
  settingOf: (example: Example) => SettingFix | undefined;
}

/**
 * Errors first. Within a severity the new come first, then the most clicks, then the most that is no side effect.
 * Pass `result.settings`: the faults that one explains are then told under the gravest and largest of them.
 */
export function foldFindings(findings: readonly Finding[], settings: readonly SettingFix[] = []): FoldedFinding[] {
  const faults = findings.flatMap((finding) =>
    finding.reasons.map((cause): RootFault => {
      const own = cause.causedBy ? [] : settings.filter((one) => findExplained(one, finding.check, cause));
      const [setting] = own.filter((one) => !findExplained(one, finding.check, cause)?.partly);
      return { finding, cause, effects: [], ...(setting ? { setting } : own.length > 0 && { settingsOfSites: own }) };
    }),
  );
  const parents = findParents(faults);
  for (const [{ finding, cause }, root] of parents) root.effects.push({ finding, cause });
  const all = findings.map((whole) =>
    foldFinding(
      whole,
      faults.filter(({ finding }) => finding === whole),
      parents,
    ),
  );
  return all.sort((a, b) => compareGravity(a, b) || compareCauses(weigh(a), weigh(b)));
}

/** The findings that have a fault of their own. The others are only side effects, and are shown under their causes. */
export function listRootFindings(findings: readonly Finding[], settings?: readonly SettingFix[]): FoldedFinding[] {
  return foldFindings(findings, settings).filter(({ finding, folded }) => folded < finding.count);
}

/** "astro.config.mjs:6", as far as it is known. */
export function placeOfSetting({ file, line }: SettingFix): string | undefined {
  return file === undefined || line === undefined ? file : `${file}:${line}`;
}

/** "astro.config.mjs:6 (Astro): Set trailingSlash to ...", or without a file "WordPress: In the dashboard ...". */
export function remedyOfSetting(setting: SettingFix): string {
  const place = placeOfSetting(setting);
  return `${place === undefined ? setting.generator : `${place} (${setting.generator})`}: ${setting.remedy}`;
}

/** For each fault that is told under another, that other. */
function findParents(faults: readonly RootFault[]): Map<RootFault, RootFault> {
  const parents = new Map<RootFault, RootFault>();
  const explained = faults
    .filter(({ setting }) => setting)
    .sort((a, b) => rank(a) - rank(b) || b.cause.count - a.cause.count);
  for (const fault of explained) {
    const lead = explained.find(({ setting }) => setting === fault.setting);
    if (lead && lead.finding !== fault.finding) parents.set(fault, lead);
  }
  for (const fault of faults) {
    const { causedBy } = fault.cause;
    // A cause that is switched off or made milder leaves its effects to stand alone, since they decide the verdict.
    const root =
      causedBy &&
      faults.find(
        ({ finding, cause }) =>
          finding.check === causedBy.check &&
          cause.reason === causedBy.reason &&
          !cause.causedBy &&
          !isGraver(fault.finding.severity, finding.severity),
      );
    if (root) parents.set(fault, parents.get(root) ?? root);
  }
  return parents;
}

function foldFinding(whole: Finding, faults: RootFault[], parents: Map<RootFault, RootFault>): FoldedFinding {
  const own = faults.filter((fault) => !parents.has(fault));
  const away = faults.filter((fault) => parents.has(fault));
  const settings = new Map<Example, SettingFix>();
  const tell = (example: Example, fault: RootFault | undefined): Example => {
    const setting =
      fault?.setting ?? fault?.settingsOfSites?.find(({ site }) => site && `${example.url}/`.startsWith(site));
    if (!setting) return example;
    const told = { ...example, remedy: remedyOfSetting(setting) };
    settings.set(told, setting);
    return told;
  };
  const faultOf = (kind: Cause | Example): RootFault | undefined =>
    faults.find(({ cause }) => reasonKey(cause) === reasonKey(kind)) ??
    // The examples in a result that release 1 saved have no reason.
    faults.find(({ cause }) => reasonKey({ causedBy: cause.causedBy }) === reasonKey(kind));
  const isKept = (fault: RootFault | undefined): boolean => !fault || !parents.has(fault);

  const roots = own.map((root) => ({ ...root, cause: { ...root.cause, example: tell(root.cause.example, root) } }));
  const causes = whole.causes.flatMap((cause) =>
    isKept(faultOf(cause)) ? { ...cause, example: tell(cause.example, faultOf(cause)) } : [],
  );
  const examples = whole.examples.flatMap((example) => {
    const fault = faultOf(example);
    return isKept(fault) ? tell(example, fault) : [];
  });
  // Side effects may have taken every place among the examples.
  if (examples.length === 0) examples.push(...roots.slice(0, whole.examples.length).map(({ cause }) => cause.example));
  const isChanged = away.length > 0 || settings.size > 0;
  const finding = isChanged ? { ...whole, examples, causes, reasons: roots.map(({ cause }) => cause) } : whole;
  return {
    finding,
    roots: roots.map((root) => ({ ...root, finding })),
    folded: sum(away, ({ cause }) => cause.count),
    foldedUnder: [...new Set(away.flatMap((fault) => parents.get(fault)?.finding.check ?? []))],
    settings: [...new Set(settings.values())],
    settingOf: (example) => settings.get(example),
  };
}

/** The graver first, and after a comparison what is new before what only persists. */
export function compareGravity(a: Pick<FaultKind, 'finding'>, b: Pick<FaultKind, 'finding'>): number {
  return rank(a) - rank(b) || Number(!a.finding.since?.new) - Number(!b.finding.since?.new);
}

function rank({ finding }: Pick<FaultKind, 'finding'>): number {
  return SEVERITIES.indexOf(finding.severity);
}

function weigh({ finding, roots, folded }: FoldedFinding): Pick<Cause, 'clicks' | 'count'> {
  return folded === 0 ? finding : { count: finding.count - folded, clicks: sum(roots, ({ cause }) => cause.clicks) };
}
