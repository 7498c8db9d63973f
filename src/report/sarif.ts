import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { Counter } from '../model/counter.js';
import type { Example } from '../model/finding.js';
import type { CheckSummary, Result } from '../model/result.js';
import { hasHttpScheme } from '../model/url.js';
import { exitCodeOf } from '../model/verdict.js';
import { listAnnotations } from './edit-places.js';
import { describeExtent, effectLines, findCheck, listRemedies, messageWithUrl } from './findings.js';
import { toJson } from './json.js';
import { repositoryPath } from './repository-path.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { printable } from './terminal.js';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

export function render(result: Result): string {
  const roots = listRootFindings(result.findings, result.settings);
  const findings = roots.map(({ finding }) => finding);
  const rules = new Map(findings.map((finding) => [finding.check, findCheck(result, finding)]));
  const ruleIds = [...rules.keys()];
  const remediesOf = (id: string): string[] =>
    findings.flatMap((finding) => (finding.check === id ? listRemedies(result, finding) : []));
  const seen = new Counter();
  const run = {
    tool: { driver: { name: 'sitemapctl', rules: [...rules].map(([id, check]) => toRule(id, check, remediesOf(id))) } },
    invocations: [
      {
        executionSuccessful: result.incomplete.length === 0,
        exitCode: exitCodeOf(result),
        toolExecutionNotifications: result.incomplete.map((reason) => ({ level: 'error', message: toMessage(reason) })),
      },
    ],
    columnKind: 'utf16CodeUnits',
    results: roots.flatMap((one) => toResults(result, one, ruleIds.indexOf(one.finding.check), seen)),
    properties: {
      verdict: result.verdict,
      failOn: result.failOn,
      totals: result.totals,
      coverage: result.coverage,
      scope: result.scope,
      since: result.since,
    },
  };
  return `${toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, 2)}\n`;
}

function toRule(id: string, { title, why, severity, requiredBy, link }: CheckSummary, remedies: string[]): object {
  return {
    id,
    shortDescription: toMessage(title),
    fullDescription: toMessage(why),
    help: toMessage([...new Set(remedies)].join(' ')),
    helpUri: link,
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: ['sitemap', requiredBy] },
  };
}

/** `seen` counts the fingerprints so far. */
function toResults(result: Result, folded: FoldedFinding, ruleIndex: number, seen: Counter): object[] {
  const { finding } = folded;
  const { check, severity, count } = finding;
  const annotations = listAnnotations(result, folded);
  const facts = [
    ...(count > annotations.length ? [`in all: ${describeExtent(finding)}`] : []),
    ...effectLines(folded).map((line) => `side effect: ${line}`),
  ];
  const scale = facts.length > 0 ? ` (${facts.join('; ')})` : '';
  return annotations.map(({ example, place: edited, setting }, at) => {
    const { url, sitemap, subject, message } = example;
    // The alert of a setting must outlive the page that happens to be its example.
    const parts = setting ? [setting.file, setting.cause] : [url ?? sitemap, subject ?? (url ? '' : message)];
    const identity = [check, ...parts].join('\n');
    const hash = createHash('sha256').update(identity).digest('hex').slice(0, 32);
    seen.add(hash);
    const place = sitemap !== undefined && hasHttpScheme(sitemap) && sitemap !== url ? ` (sitemap: ${sitemap})` : '';
    const fault =
      (setting ? `${setting.title}. For example: ` : '') + messageWithUrl(example) + place + (at === 0 ? scale : '');
    // Code scanning refuses a result without a location, so a fault of the whole set stands on its first file.
    const whole = { message, sitemap: result.sitemaps[0]?.location ?? result.targets[0] };
    return {
      ruleId: check,
      ruleIndex,
      level: LEVELS[severity],
      // Fixed ones are in the run's properties. As `absent` results, code scanning would show them as open.
      baselineState: example.since && (example.since === 'new' ? 'new' : 'unchanged'),
      // Only a rule has help, so a remedy that is this result's own goes into its message.
      message: toMessage(example.remedy ? `${fault.replace(/\.$/, '')}. ${example.remedy}` : fault),
      locations: toLocations(
        edited ? { ...edited, message, sitemap: edited.file } : sitemap === undefined ? whole : example,
      ),
      relatedLocations: edited && sitemap !== undefined ? toLocations(example) : undefined,
      // GitHub reads only the second, and takes results that share it for one alert.
      partialFingerprints: {
        'sitemapctl/v1': hash,
        primaryLocationLineHash: `${hash.slice(0, 16)}:${seen.get(hash) ?? 1}`,
      },
    };
  });
}

function toLocations({ sitemap, line = 1, column, excerpt }: Example): object[] {
  if (sitemap === undefined) return [];
  const endColumn = column && excerpt?.length ? column + excerpt.length : undefined;
  const region = { startLine: line, startColumn: column, endColumn };
  return [{ physicalLocation: { artifactLocation: { uri: toUri(sitemap) }, region } }];
}

/** Code scanning refuses the whole file for one http(s) location, so a remote sitemap is given as `host/path`. */
function toUri(location: string): string {
  const text = location.replace(/\p{Cs}/gu, '\ufffd');
  const path = hasHttpScheme(text) ? text.replace(/^https?:\/*([^/]*@)?|\/$/gi, '') : repositoryPath(text);
  return path === undefined ? pathToFileURL(location).href : path.split('/').map(encodeURIComponent).join('/') || '.';
}

/** In SARIF even plain text has placeholders, `{0}`, and links, `[text](target)`. */
function toMessage(text: string): { text: string } {
  const literal = printable(text).replace(/[{}]/g, '$&$&');
  return { text: literal.includes('](') ? literal.replace(/[\\[\]]/g, '\\$&') : literal };
}
