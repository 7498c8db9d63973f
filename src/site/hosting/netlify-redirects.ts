import { createRequire } from 'node:module';
import type { HostRequest, IgnoredRule } from './host.js';
import { literalsOfPattern, RuleIndex } from './rule-index.js';

/** A rule in the syntax of `_redirects`. */
export interface RedirectLine {
  text: string;
  file: string;
  line: number;
}

export interface RedirectMatch {
  to: string;
  status: number;
  force: boolean;
  rule: string;
}

/** What is used of netlify-redirector, which has no types. */
interface Engine {
  RedirectParser: new (options: object) => {
    parsePlain(text: string): Matcher;
    parseErrors(): { msg: string }[];
    delete(): void;
  };
}

interface Matcher {
  /** `force404` is for a rule that asks for a role. */
  match(request: object): (Omit<RedirectMatch, 'rule'> & { force404?: boolean }) | null;
}

interface Rule extends RedirectLine {
  from: string;
  /** A file of the same path does not shadow it. */
  beatsFiles: boolean;
  matcher?: Matcher;
}

/** The parser cannot refuse a line of this form, so parsing it waits until a URL may match it. */
const PLAIN = /^\/\S*\s+(\/|https?:\/\/)\S*(\s+\d{3}!?)?$/;
/**
 * The parser reports this for any rule on a query of the home page, such as `/ p=1 /post`, but still applies the rule.
 */
const SAME = 'origin and destination cannot be the same';
const HOME_WITH_QUERY = /^(https?:\/\/[^/\s]+)?\/\s+[^/\s=]+=/;
const GOOGLEBOT: Record<string, string> = { 'x-country': 'us' };

/**
 * Netlify's redirects, matched by Netlify's own engine. The engine tries every rule in turn and does not say which
 * matched, so each rule gets a matcher of its own, behind an index.
 */
export class NetlifyRedirects {
  readonly ignored: IgnoredRule[] = [];
  readonly sources: string[];
  readonly #index: RuleIndex<Rule>;

  static async open(lines: readonly RedirectLine[]): Promise<NetlifyRedirects> {
    if (lines.length === 0) return new NetlifyRedirects(lines, undefined);
    const require = createRequire(import.meta.url);
    // Awaiting one call makes sure that the WebAssembly is ready. After that, the engine can be called synchronously.
    await (require('netlify-redirector') as { parsePlain(text: string, options: object): Promise<unknown> }).parsePlain(
      '',
      {},
    );
    return new NetlifyRedirects(lines, require('netlify-redirector/lib/redirects.js') as Engine);
  }

  private constructor(
    lines: readonly RedirectLine[],
    private readonly engine: Engine | undefined,
  ) {
    const rules = lines.map((line): Rule => {
      const [from = ''] = line.text.split(/\s/, 1);
      return { ...line, from, beatsFiles: /\s\d+!|\sRole=/.test(line.text) };
    });
    const sound = rules.filter((rule) => PLAIN.test(rule.text) || this.#compile(rule));
    this.sources = sound.map(({ from }) => from);
    this.#index = new RuleIndex(sound, ({ from, text }) => {
      // Old shops have thousands of rules for one path, which differ only in a parameter before the destination.
      const parameters = /^\S+((?:\s+[^/\s:]+=\S*)*)/.exec(text)?.[1] ?? '';
      return [...literalsOfPattern(from), ...(parameters.match(/(?<=\s)\w+=[\w-]+(?=\s|$)/g) ?? [])];
    });
  }

  /** The first rule that matches. With `hasFile`, only if it beats the file. */
  match(request: HostRequest, hasFile: boolean): RedirectMatch | undefined {
    const candidates = this.#index.candidates(request);
    if (candidates.length === 0 || (hasFile && !candidates.some(({ beatsFiles }) => beatsFiles))) return undefined;
    const [scheme, host] = request.origin.split('://');
    const asked = {
      scheme,
      host,
      path: request.path,
      query: request.query.slice(1),
      getHeader: (name: string) => GOOGLEBOT[name.toLowerCase()] ?? '',
      getCookie: () => '',
    };
    let refusal: RedirectMatch | undefined;
    for (const rule of candidates) {
      const found = (rule.matcher ?? this.#compile(rule))?.match(asked);
      if (!found) continue;
      const place = `${rule.file}:${rule.line}`;
      // A later rule may say what visitors without the role get instead.
      if (found.force404) refusal ??= { to: '', status: 404, force: true, rule: place };
      else if (hasFile && !found.force && !refusal) return undefined;
      else return { to: found.to, status: found.status, force: found.force, rule: place };
    }
    return refusal;
  }

  #compile(rule: Rule): Matcher | undefined {
    if (!this.engine) return undefined;
    const parser = new this.engine.RedirectParser({});
    rule.matcher = parser.parsePlain(rule.text);
    const error = parser.parseErrors().find(({ msg }) => !(msg === SAME && HOME_WITH_QUERY.test(rule.text)));
    parser.delete();
    if (error) this.ignored.push({ file: rule.file, line: rule.line, problem: error.msg });
    return error ? undefined : rule.matcher;
  }
}
