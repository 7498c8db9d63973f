import type { Address } from '../../model/url.js';

/** A GET by Googlebot: from the United States, with no language and no cookie. */
export type HostRequest = Pick<Address, 'origin' | 'path' | 'query'>;

/** `Accept-Encoding` is left out: rules that heed it pick a compressed copy of the same page. */
export const GOOGLEBOT_HEADERS = {
  'user-agent':
    'Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
};

/** A folder's files, by the URL paths that their names spell. Each lookup gives the path on disk. */
export interface Files {
  /** The URL path of the folder itself, with a closing slash. */
  root: string;
  find(path: string): string | undefined;
  findInAnyCase(path: string): string | undefined;
  /** The names in a directory, as they are on disk. Undefined if the path is no directory. */
  list(path: string): string[] | undefined;
}

export interface HeaderLine {
  /** In lower case. */
  name: string;
  value: string;
  /** The file and line that set it. */
  rule: string;
}

export interface StaticAnswer {
  status: number;
  /** The file that is served. */
  file?: string;
  /** Where a redirect leads, as the `Location` header would have it. */
  location?: string;
  /** Those that rules add, each name once. */
  headers?: HeaderLine[];
  /**
   * The file and line of the rule that decided, or the name of the host's built-in behaviour. Absent for a plain file.
   */
  rule?: string;
  /** A sentence on what the answer takes for granted, where the files cannot show it. */
  assumed?: string;
}

/** The files do not tell: code or another server would answer, or a rule that cannot be read. */
interface DynamicAnswer {
  /** Why the page is unchecked, with the rule and without the URL. */
  unchecked: string;
  /** Default: `needs-server`. */
  code?: 'unread-rules' | 'hosts-disagree';
}

export type HostAnswer = StaticAnswer | DynamicAnswer;

/** A line of a rules file that the host drops at the deploy. */
export interface IgnoredRule {
  file: string;
  line: number;
  problem: string;
  /**
   * Another host that reads a file of this name would accept the line, which suggests that the site is on that host.
   */
  validOnOtherHost?: boolean;
}

/** One host, with the rules of one folder. It answers without any I/O except through `files`. */
export interface Host {
  /** As in "Cloudflare Pages". */
  name: string;
  answer(request: HostRequest, files: Files): HostAnswer;
  /**
   * The config that it found. `namesFolder` when that says in so many words that it publishes the folder, and `isBuilt`
   * when a build wrote it for this host.
   */
  config?: { file: string; namesFolder: boolean; isBuilt?: boolean };
  /** The files that its rules come from. */
  read?: string[];
  /** The patterns of its rules, as they are written. */
  sources?: string[];
  /** Where the host limits them: how many redirects it has. */
  redirects?: number;
  ignored?: IgnoredRule[];
  /** Sentences on what all of its answers take for granted. */
  assumptions?: string[];
}

export const NOT_FOUND: StaticAnswer = { status: 404 };
export const REDIRECT_STATUSES: readonly number[] = [301, 302, 303, 307, 308];

/** 200 with the file, if there is one. */
export function answerWithFile(file: string | undefined): StaticAnswer | undefined {
  return file === undefined ? undefined : { status: 200, file };
}

export function proxiedBy(rule: string): DynamicAnswer {
  return { unchecked: `another server answers it (${rule})` };
}

export function computedBy(rule: string): DynamicAnswer {
  return { unchecked: `a function answers it (${rule}; --start can run the host's own server)` };
}

/** `script` names a kind of file, as in "a .php file", so that the pages of a whole site count under one reason. */
export function runBy(script: string): DynamicAnswer {
  return { unchecked: `${script} answers it, which only a server can run` };
}

/**
 * No answer, because of a rule that cannot be applied. `what` follows "because" and names the file, as in
 * "dist/.htaccess:4 has <If>, which is not understood".
 */
export function leftOpenBy(what: string): DynamicAnswer {
  return { unchecked: what, code: 'unread-rules' };
}

/**
 * The answer for a URL that middleware sees first. Most middleware passes requests for files on, so the host's answer
 * stands if `isFound`. A URL without a file goes unchecked, since the middleware may answer it.
 */
export function behindMiddleware(script: string, answer: HostAnswer, isFound: boolean): HostAnswer {
  if ('unchecked' in answer) return answer;
  if (!isFound) return computedBy(script);
  const passing = `${script} stands in front of the files, and was taken to pass their requests on.`;
  return { ...answer, assumed: answer.assumed === undefined ? passing : `${passing} ${answer.assumed}` };
}

/** Whether a client would see no difference. It does not matter which rule decided, or why there is no answer. */
export function isSameAnswer(a: HostAnswer, b: HostAnswer): boolean {
  if ('unchecked' in a || 'unchecked' in b) return 'unchecked' in a && 'unchecked' in b;
  const sent = ({ status, file, location, headers = [] }: StaticAnswer): string =>
    JSON.stringify([status, file, location, headers.map(({ name, value }) => [name, value])]);
  return sent(a) === sent(b);
}

/** Hosts pass the request's query on to a destination that has none of its own. */
export function keepQuery(location: string, query: string): string {
  return location.includes('?') ? location : location.replace(/#|$/, (hash) => query + hash);
}

/** The path of a rewrite's destination, in the form that `Files` takes. */
export function pathOf(destination: string): string {
  return URL.parse(`https://host.invalid/${destination.replace(/^\/+/, '')}`)?.pathname ?? '/';
}

/** Of several lines for one header, the last. */
export function lastOfEach(lines: readonly HeaderLine[]): HeaderLine[] {
  return [...new Map(lines.map((line) => [line.name, line])).values()];
}

/** The assumption to report if any rules depend on who is asking. `rules` are their files and lines. */
export function assumeGooglebot(rules: readonly string[]): string[] {
  const [first] = rules;
  if (first === undefined) return [];
  return [
    `Rules with conditions, such as ${first}, were judged as for Googlebot: in the United States, with no language, cookie or login.`,
  ];
}
