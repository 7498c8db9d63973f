import type { HeaderLine, IgnoredRule } from './host.js';
import { readRuleLines } from './project.js';

/** One block of a `_headers` file. */
export interface HeaderRule {
  pattern: string;
  /** Its file and line. */
  rule: string;
  set: HeaderLine[];
  /** The names after `!`, which only Cloudflare knows. */
  unset: { name: string; line: number }[];
}

export type HeaderBlock = HeaderRule & { file: string; line: number };

/** The blocks of a `_headers` file, which Netlify and Cloudflare spell alike. Lines that neither can read are `ignored`. */
export function readHeadersFile(file: string | undefined): { rules: HeaderBlock[]; ignored: IgnoredRule[] } {
  const rules: HeaderBlock[] = [];
  const ignored: IgnoredRule[] = [];
  for (const { text, ...place } of readRuleLines(file)) {
    const rule = rules.at(-1);
    const [, name, value] = /^([^\s:]+)\s*:\s*(.+)$/.exec(text) ?? [];
    if (/^(\/|\S+:\/\/)/.test(text) && !/^[\w-]+:[^/]/.test(text))
      rules.push({ pattern: text, rule: `${place.file}:${place.line}`, set: [], unset: [], ...place });
    else if (!rule) ignored.push({ ...place, problem: 'no path comes before it' });
    else if (/^! [^:]+$/.test(text)) rule.unset.push({ name: text.slice(2).trim().toLowerCase(), line: place.line });
    else if (name === undefined || value === undefined)
      ignored.push({ ...place, problem: 'it is neither a path nor "Name: value"' });
    else addHeader(rule.set, { name: name.toLowerCase(), value, rule: `${place.file}:${place.line}` });
  }
  return { rules, ignored };
}

/** A header that is there already gets the value added after a comma. */
export function addHeader(lines: HeaderLine[], added: HeaderLine): void {
  const at = lines.findIndex(({ name }) => name === added.name);
  const earlier = lines[at];
  if (earlier)
    lines[at] = { ...added, value: `${earlier.value}, ${added.value}`, rule: `${earlier.rule}, ${added.rule}` };
  else lines.push(added);
}
