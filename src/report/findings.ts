import type { Example, Finding } from '../model/finding.js';
import type { CheckSummary, Result } from '../model/result.js';
import { hasHttpScheme } from '../model/url.js';
import { countAgainst } from '../model/verdict.js';
import { counted, formatNumber } from '../model/wording.js';
import { percent } from './percent.js';
import { predicateOf } from './predicate.js';
import type { FaultKind, FoldedFinding } from './root-causes.js';
import { describeAge, markOf } from './since.js';

const MAX_REMEDIES = 4;
const MAX_EFFECTS = 6;

export const REQUIRED_BY = { protocol: 'the sitemaps.org protocol', google: 'Google', house: 'a house rule' } as const;

export function findCheck(result: Result, { check, severity }: Finding): CheckSummary {
  return result.checks[check] ?? { title: check, why: '', remedy: '', severity, requiredBy: 'house' };
}

/** Whether the finding is among those that fail the run. With `failOn`, one that only persists is not. */
export function failsRun(result: Result, finding: Finding): boolean {
  const { severity } = finding;
  const allowed = { error: 0, warning: result.maxWarnings ?? Infinity, info: Infinity }[severity];
  return countAgainst({ ...result, findings: [finding] }, severity) > 0 && countAgainst(result, severity) > allowed;
}

/** What to do about a finding: the remedy of each of its causes, the most frequent first. */
export function listRemedies(result: Result, finding: Finding): string[] {
  const usual = findCheck(result, finding).remedy;
  const examples = [...finding.causes.map(({ example }) => example), ...finding.examples];
  const remedies = examples.length > 0 ? examples.map(({ remedy = usual }) => remedy) : [usual];
  return [...new Set(remedies)].slice(0, MAX_REMEDIES);
}

/** `file:line:column`, as far as it is known. */
export function formatPosition({ sitemap, line, column }: Example): string {
  return sitemap === undefined ? '' : [sitemap, line, line && column].filter(Boolean).join(':');
}

/** The first examples, with about half of them replaced by kinds of fault that would otherwise not be shown. */
export function variedExamples({ examples: kept, causes }: Finding, limit = Infinity): Example[] {
  const examples = kept.slice(0, limit);
  const replaceable = examples.filter(({ since }) => since !== 'new').length;
  const identity = (example: Example): string => `${formatPosition(example)} ${example.url ?? ''} ${example.message}`;
  const present = new Set(examples.map(identity));
  const shown = new Set(causes.filter(({ example }) => present.has(identity(example))).map(({ reason }) => reason));
  const others = new Map(
    causes.filter(({ reason }) => !shown.has(reason)).map(({ reason, example }) => [reason, example]),
  );
  const added = [...others.values()].slice(
    0,
    Math.min(replaceable, examples.length - 1, Math.ceil(examples.length / 2)),
  );
  return [...examples.slice(0, examples.length - added.length), ...added];
}

/** The URL that an example is about, unless its message names it. */
export function unnamedUrl({ message, url }: Example): string | undefined {
  const isNamed = message.split(' ').some((word) => word === url || word.replace(/^["(]+|[",.:;)]+$/g, '') === url);
  return isNamed ? undefined : url;
}

export function messageWithUrl(example: Example): string {
  return markOf(example) + [unnamedUrl(example), example.message].filter(Boolean).join(': ');
}

/** One line that says where and what. */
export function exampleLine(example: Example): string {
  const [position, message] = [formatPosition(example), messageWithUrl(example)];
  return leadsWithUrl(example) ? `${message} (${position})` : [position, message].filter(Boolean).join(': ');
}

/** Nobody can open a live sitemap at line 3, column 150,663. The listed URL is what the reader can look for. */
export function leadsWithUrl({ url, sitemap }: Example): boolean {
  return url !== undefined && sitemap !== undefined && hasHttpScheme(sitemap);
}

/** "4,210 URLs", "12 times on 4 URLs", "3 times". */
export function describeExtent({ count, urls }: Pick<Finding, 'count' | 'urls'>): string {
  if (count === urls) return counted(urls, 'URL');
  const times = count === 1 ? 'once' : `${formatNumber(count)} times`;
  return urls === 0 ? times : `${times} on ${counted(urls, 'URL')}`;
}

/** The extent, with the clicks at stake and how much of it is new, where the run knows those. */
export function describeFinding(finding: Finding): string {
  return [describeExtent(finding), ...describeStakes(finding)].join('; ');
}

/** The same, and how much of it is a side effect. */
export function describeInFull(one: FoldedFinding): string {
  return [describeFinding(one.finding), describeFolded(one)].filter(Boolean).join('; ');
}

export function describeStakes(finding: Finding): string[] {
  return [finding.clicks === undefined ? [] : counted(finding.clicks, 'click'), describeAge(finding) ?? []].flat();
}

/** "800 URLs have an alternate that answers 404 (915 times)". */
export function describeEffect({ cause: { urls, count, reason, example } }: FaultKind): string {
  // A setting also mends faults of whole files, which fall on no URL.
  if (urls === 0)
    return example.message.replace(/\.$/, '') + (count > 1 ? ` (and ${formatNumber(count - 1)} more)` : '');
  return `${counted(urls, 'URL')} ${predicateOf(reason, urls)}${count > urls ? ` (${formatNumber(count)} times)` : ''}`;
}

/** What else goes away when a finding is mended. Each line names the check that counts it. */
export function effectLines({ roots }: FoldedFinding): string[] {
  const effects = roots.flatMap((root) => root.effects).sort((a, b) => b.cause.count - a.cause.count);
  const lines = effects.map((effect) => `${effect.finding.check}: ${describeEffect(effect)}`);
  return lines.length > MAX_EFFECTS ? [...lines.slice(0, MAX_EFFECTS - 1), 'and others'] : lines;
}

/** "6 of these are side effects of page/status", where some of the finding is shown under another. */
export function describeFolded({ finding, folded, foldedUnder }: FoldedFinding): string | undefined {
  if (folded === 0) return undefined;
  const subject =
    folded === finding.count ? (folded === 1 ? 'this' : 'all of these') : `${formatNumber(folded)} of these`;
  return `${subject} ${folded === 1 ? 'is a side effect' : 'are side effects'} of ${foldedUnder.join(' and ')}`;
}

export function describeEstimate({ estimate }: Pick<Finding, 'estimate'>): string | undefined {
  if (!estimate) return undefined;
  const { share, low, high } = estimate;
  return `about ${percent(share)} of all listed URLs (95% interval: ${percent(low)} to ${percent(high)})`;
}
