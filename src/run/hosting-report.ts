import type { CheckRunner } from '../findings/check-runner.js';
import { adviseOnChoosing } from '../model/hosting.js';
import type { Result } from '../model/result.js';
import type { AuditOptions } from '../options/types.js';
import { refuseUnknownHost } from '../report/redirect-rules/choose-host.js';
import type { SiteAccess } from '../site/access.js';
import type { FolderSite } from '../site/folder-site.js';
import type { HostCandidate } from '../site/hosting/detect.js';
import { findHostings } from '../site/serving-host.js';

/** Call it before the pages are fetched, so that rules for an unknown host are not refused only after an hour. */
export function requireRuleHost(access: SiteAccess, { coverage }: CheckRunner, { format = [] }: AuditOptions): void {
  const isAsked = [format].flat().some((spec) => /^redirect-rules(=|$)/i.test(spec));
  // A site that does not answer shows no signs, and that is then the trouble to report.
  if (isAsked && coverage.obstacles.length === 0) refuseUnknownHost(findHostings(access));
}

/** Says for each folder which host it answered as and why, what that took for granted, and which rules the host drops. */
export function reportHosting(
  folders: readonly FolderSite[],
  { coverage, findings }: CheckRunner,
): NonNullable<Result['hosting']> {
  for (const site of folders) {
    const { candidates, unused } = site.detection;
    const assumptions = candidates.flatMap(({ host }) => host.assumptions ?? []);
    for (const note of [describeChoice(site), ...unused, ...assumptions, ...site.assumed]) coverage.note(note);
    if (!coverage.has('pages')) continue;

    for (const { file, line, problem, hosts } of findIgnoredByAll(candidates)) {
      const message = `${hosts.join(' and ')} ${hosts.length > 1 ? 'ignore' : 'ignores'} this rule: ${problem}`;
      findings.reporter('hosting/ignored-rule')({ message, sitemap: file, line, subject: problem });
    }
  }
  return folders.map(({ folder, detection: { candidates } }) => ({
    folder,
    hosts: candidates.map(({ host }) => host.name),
    ...(candidates.length > 1 && { choices: candidates.map(({ hosting }) => hosting) }),
  }));
}

function describeChoice({ folder, detection: { candidates }, options }: FolderSite): string {
  const [{ host, evidence }, second] = candidates;
  const rules = [...new Set(candidates.flatMap((one) => one.host.read ?? []))];
  const withRules = rules.some((file) => file !== evidence) ? `, with the rules of ${rules.join(', ')}` : '';
  if (options.hosting) return `The folder ${folder} answers as ${host.name} does (--hosting)${withRules}.`;
  if (evidence === undefined)
    return `The folder ${folder} answers as ${host.name} does, since nothing names its host (see --hosting).`;
  if (!second) return `The folder ${folder} answers as ${host.name} does, because of ${evidence}${withRules}.`;
  const hosts = candidates.map((one) => `${one.host.name} (${one.evidence ?? ''})`).join(' and ');
  const advice = adviseOnChoosing(candidates.map(({ hosting }) => hosting));
  return `The folder ${folder} fits ${hosts}, so each URL was put to each of them. To settle it, ${advice}.`;
}

/**
 * The rules that every host which reads their file would drop. One that some host accepts may be meant for that host.
 */
function findIgnoredByAll(
  candidates: readonly HostCandidate[],
): { file: string; line: number; problem: string; hosts: string[] }[] {
  const byPlace = new Map<string, { file: string; line: number; problem: string; hosts: string[] }>();
  for (const { host } of candidates) {
    for (const rule of host.ignored ?? []) {
      const place = `${rule.file}:${rule.line}`;
      byPlace.set(place, { ...rule, hosts: [...(byPlace.get(place)?.hosts ?? []), host.name] });
    }
  }
  const countReaders = (file: string): number => candidates.filter(({ host }) => host.read?.includes(file)).length;
  return [...byPlace.values()].filter(({ file, hosts }) => hosts.length >= countReaders(file));
}
