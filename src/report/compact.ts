import type { Occurrence } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { isExplainedBy, type SettingFix } from '../model/setting.js';
import { countAgainst } from '../model/verdict.js';
import { messageWithUrl } from './findings.js';
import type { Detail, Rows } from './format.js';
import { verdictLine } from './summary.js';
import { printable } from './terminal.js';

/** Settings are known only at the end, so lines wait for them. Past this many they go out as they are found. */
const HELD_AT_MOST = 10_000;

/** `file:line:column: level: message [id]`, which editors know from compilers. */
export function rows({ quiet }: Detail): Rows {
  const held: Occurrence[] = [];
  let count = 0;
  // A comparison adds rows for what only the earlier run found.
  const isShown = ({ severity, since }: Occurrence): boolean =>
    since !== 'fixed' && since !== 'unchecked' && (!quiet || severity === 'error');
  return {
    header: '',
    finding(occurrence) {
      if (!isShown(occurrence)) return '';
      held.push(occurrence);
      return ++count > HELD_AT_MOST
        ? held
            .splice(0)
            .map((one) => lineOf(one))
            .join('')
        : '';
    },
    change: () => '',
    footer(result) {
      const told = (result.settings ?? []).flatMap((setting) => [
        ...tellSetting(result, setting).filter(isShown),
        ...held.filter((one) => isExplainedBy(setting, one.check, one)),
      ]);
      return [...new Set([...told, ...held])].map((one) => lineOf(one, result.sources)).join('');
    },
    remarks: describeOutcome,
  };
}

/** A setting as a line of its own, as grave as the gravest finding that it explains. */
function tellSetting({ findings, targets }: Result, setting: SettingFix): Occurrence[] {
  const { cause, generator, title, remedy, file, line, site } = setting;
  const explained = findings.filter(({ check, reasons }) => reasons.some((one) => isExplainedBy(setting, check, one)));
  const [gravest] = explained;
  if (!gravest) return [];
  const checks = [...new Set(explained.map(({ check }) => check))].join(', ');
  const message = `${title.replace(/\.$/, '')} (${checks}). ${generator}: ${remedy}`;
  return [
    { check: `setting/${cause}`, severity: gravest.severity, message, sitemap: file ?? site ?? targets[0], line },
  ];
}

/** An editor drops a line that lacks a part, so a fault of a whole file is put at its start. */
function lineOf(occurrence: Occurrence, sources: Result['sources'] = {}): string {
  const { sitemap, url, line, column, severity, check } = occurrence;
  const named = sitemap ?? url ?? '.';
  const file = Object.hasOwn(sources, named) ? sources[named] : named;
  const message = messageWithUrl(file === url ? { ...occurrence, url: undefined } : occurrence);
  return `${printable(`${file}:${line ?? 1}:${column ?? 1}: ${severity}: ${message} [${check}]`)}\n`;
}

/** Nothing when the lines alone explain the exit code. */
function describeOutcome(result: Result): string {
  const { incomplete, verdict, totals } = result;
  const isExplained = verdict === 'pass' ? totals.errors === 0 : countAgainst(result, 'error') > 0;
  if (incomplete.length === 0 && isExplained) return '';
  return [...incomplete, verdictLine(result)].map((text) => `sitemapctl: ${printable(text)}\n`).join('');
}
