import { readFileSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { escapePattern } from '../../model/pattern.js';
import type { HostRequest, IgnoredRule } from './host.js';
import { guardPattern } from './pattern.js';
import { readHostFile } from './project.js';
import { literalsOfPattern, RuleIndex } from './rule-index.js';

const MAX_BYTES = 64 * 1024;
const MAX_RULES = 1000;
const MAX_SEGMENTS = 25;
const ORIGIN = /^https?:\/\/([^/]+)/;
const WHOLE_FILE = 'so it drops every rule of the file';

type Fault = Pick<IgnoredRule, 'problem' | 'validOnOtherHost'>;

interface Rule {
  host: string | undefined;
  from: string;
  to: string;
  status: number;
  rule: string;
  match?: ReturnType<typeof guardPattern>;
}

/** A `_redirects` file as GitLab Pages reads it, with the limits that an instance has by default. */
export class GitLabRedirects {
  readonly ignored: IgnoredRule[] = [];
  readonly #index: RuleIndex<Rule>;

  constructor(file: string | undefined) {
    this.#index = new RuleIndex(file === undefined ? [] : this.#read(file), ({ from }) => literalsOfPattern(from));
  }

  /** The first rule that matches, with its placeholders filled in. */
  find(request: HostRequest): Pick<Rule, 'to' | 'status' | 'rule'> | undefined {
    for (const rule of this.#index.candidates(request)) {
      if (rule.host !== undefined && rule.host !== ORIGIN.exec(request.origin)?.[1]) continue;
      const found = (rule.match ??= compile(rule))(unescape(request.path));
      if (!found) continue;
      const to = rule.to.replace(/:([a-z]+)/gi, (_, name: string) => encodeURI(found.groups?.[name] ?? ''));
      return { ...rule, to: to.replace(/(?<!:)\/{2,}/g, '/') };
    }
    return undefined;
  }

  #read(file: string): Rule[] {
    const text = readHostFile(file);
    const bytes = readFileSync(file);
    // GitLab reads a byte order mark as a part of the first line.
    const mark = bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFFFD' : '';
    const lines = (mark + text)
      .split('\n')
      .map((raw, at) => ({ line: at + 1, fields: raw.trim().split(/\s+/) }))
      .filter(({ fields: [first = ''] }) => first !== '' && !first.startsWith('#'));
    const ignore = (line: number, fault: Fault): [] => {
      const cause = mark && line === 1 && { problem: `the file starts with a byte order mark, and ${fault.problem}` };
      this.ignored.push({ file, line, ...fault, ...cause });
      return [];
    };
    if (bytes.length > MAX_BYTES)
      return ignore(1, { problem: `the file is over 64 KiB, ${WHOLE_FILE}`, validOnOtherHost: true });
    for (const { line, fields } of lines) {
      const fatal = findFatalFault(fields);
      if (fatal) return ignore(line, fatal);
    }
    return lines.flatMap(({ line, fields }, nth) => {
      const fault = nth < MAX_RULES ? findFault(fields) : { problem: 'it reads only the first 1,000 rules' };
      if (fault) return ignore(line, fault);
      const [from = '', to = '', status = 301] = fields;
      const host = ORIGIN.exec(from)?.[1];
      return { host, from: from.replace(ORIGIN, ''), to, status: Number(status), rule: `${file}:${line}` };
    });
  }
}

function findFatalFault([, to, status]: readonly string[]): Fault | undefined {
  if (to === undefined) return { problem: `it has no destination, ${WHOLE_FILE}` };
  if (status === undefined || /^\d+!?$/.test(status)) return undefined;
  return { problem: `its third word is not a status, ${WHOLE_FILE}`, validOnOtherHost: true };
}

function findFault([from = '', to = '', status = '301', more]: readonly string[]): Fault | undefined {
  const elsewhere = (problem: string): Fault => ({ problem, validOnOtherHost: true });
  if (![from, to].every((url) => /^(\/(?![/\\])|https?:\/\/[^/])/.test(url)))
    return { problem: 'both addresses must start with / or with http(s)://' };
  if (more !== undefined) return elsewhere('nothing may follow the status');
  if (status.endsWith('!')) return elsewhere('a rule cannot be forced with !');
  if (!['200', '301', '302'].includes(status)) return elsewhere(`${status} is not one of its statuses`);
  if (status === '200' && ORIGIN.test(to)) return elsewhere('it cannot proxy to another host');
  if (from.split('/').filter((segment) => segment.includes('*')).length > 1)
    return { problem: 'it has more than one *' };
  const isDeep = [from, to].some((url) => url.replace(ORIGIN, '').split('/').length - 1 > MAX_SEGMENTS);
  return isDeep ? elsewhere(`a path has more than ${MAX_SEGMENTS} segments`) : undefined;
}

/** Letter case and closing slashes do not count. A `*` or a `:name` is special only at the start of a segment. */
function compile({ from, rule }: Rule): ReturnType<typeof guardPattern> {
  const segments = from.split('/').filter(Boolean);
  const parts = segments.map((segment, at) => {
    if (segment === '*') return '(?:/(?<splat>.*))?';
    if (/^\*\../.test(segment)) return `/(?<splat>.*)${escapePattern(segment.slice(1))}`;
    if (!/^:[a-z]+$/i.test(segment)) return `/${escapePattern(segment)}`;
    const isTaken = segments.indexOf(segment) < at || (segment === ':splat' && from.includes('*'));
    return isTaken ? '/[^/]+' : `/(?<${segment.slice(1)}>[^/]+)`;
  });
  const match = guardPattern(new RegExp(`^${parts.join('')}/?$`, 'i'), rule);
  return (path) => match(path.replace(/\/+/g, '/'));
}
