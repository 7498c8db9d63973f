import { sum } from '../model/counter.js';
import {
  type Cause,
  compareCauses,
  type Example,
  type Finding,
  isGraver,
  SEVERITIES,
  type SiteWideCause,
} from '../model/finding.js';

/** One kind of fault of one finding. */
export interface FaultKind {
  finding: Finding;
  cause: SiteWideCause;
}

/** A fault that has to be mended itself, and those that go away with it. */
export interface RootFault extends FaultKind {
  effects: FaultKind[];
}

/** A finding as reports show it: without the side effects that stand under their causes, and with its own. */
export interface FoldedFinding {
  /** Its counts are whole. Its examples and causes are only those that are not folded away. */
  finding: Finding;
  roots: RootFault[];
  /** How many of its occurrences stand under other findings, and the checks of those. */
  folded: number;
  foldedUnder: string[];
}

/** Errors first, and within a severity by the clicks, where known, and then the count of what is no side effect. */
export function foldFindings(findings: readonly Finding[]): FoldedFinding[] {
  const faults = findings.flatMap((finding) =>
    finding.reasons.map((cause): RootFault => ({ finding, cause, effects: [] })),
  );
  // A cause that is switched off or made milder leaves its effects to stand alone, since they decide the verdict.
  const findRoot = ({ severity }: Finding, { causedBy }: Pick<Cause, 'causedBy'>): RootFault | undefined =>
    causedBy &&
    faults.find(
      ({ finding, cause }) =>
        finding.check === causedBy.check &&
        cause.reason === causedBy.reason &&
        !cause.causedBy &&
        !isGraver(severity, finding.severity),
    );
  for (const { finding, cause } of faults) findRoot(finding, cause)?.effects.push({ finding, cause });

  const all = findings.map((whole): FoldedFinding => {
    const isOwn = (part: Cause | Example): boolean => !findRoot(whole, part);
    const own = faults.filter(({ finding, cause }) => finding === whole && isOwn(cause));
    const away = whole.reasons.filter((cause) => !isOwn(cause));
    const causes = whole.causes.filter(isOwn);
    const examples = whole.examples.filter(isOwn);
    // Side effects may have taken every place among the examples.
    if (examples.length === 0) examples.push(...own.slice(0, whole.examples.length).map(({ cause }) => cause.example));
    const finding = away.length > 0 ? { ...whole, examples, causes, reasons: own.map(({ cause }) => cause) } : whole;
    return {
      finding,
      roots: own.map((root) => ({ ...root, finding })),
      folded: sum(away, ({ count }) => count),
      foldedUnder: [...new Set(away.flatMap(({ causedBy }) => causedBy?.check ?? []))],
    };
  });
  const rank = ({ finding }: FoldedFinding): number => SEVERITIES.indexOf(finding.severity);
  return all.sort((a, b) => rank(a) - rank(b) || compareCauses(weigh(a), weigh(b)));
}

/** The findings that have a fault of their own. The others are only side effects, and are shown under their causes. */
export function listRootFindings(findings: readonly Finding[]): FoldedFinding[] {
  return foldFindings(findings).filter(({ finding, folded }) => folded < finding.count);
}

function weigh({ finding, roots, folded }: FoldedFinding): Pick<Cause, 'clicks' | 'count'> {
  return folded === 0 ? finding : { count: finding.count - folded, clicks: sum(roots, ({ cause }) => cause.clicks) };
}
