import { type HostRequest, REDIRECT_STATUSES, type StaticAnswer } from './host.js';
import type { Directive } from './nginx-config.js';
import { compile } from './nginx-scope.js';
import { literalsOfRegex, RuleIndex } from './rule-index.js';

const VARIABLE = /\$(?:\{(\w+)}|(\d|\w+))/g;
const CONDITION = /^\( ?\$(\w+) ~ (.*?) ?\)$/s;
/**
 * Escapes are left out of a rule's literals: the index searches decoded URLs, in which a part of one cannot be found.
 */
const ESCAPE = /%(?:\[\w+]|\w){0,2}/g;
/** The directives that nginx runs in their order, before it chooses a location. */
const STEPS = ['if', 'set', 'rewrite', 'return', 'break'];
const OF_REQUEST: Record<string, (request: HostRequest) => string> = {
  request_uri: ({ path, query }) => path + query,
  http_host: ({ origin }) => new URL(origin).host,
  is_args: ({ query }) => query.slice(0, 1),
  args: ({ query }) => query.slice(1),
};

interface Redirect {
  variable: string;
  pattern: string;
  match: NonNullable<ReturnType<typeof compile>>;
  status: number;
  to: string;
  place: string;
}

/**
 * The redirects with which a server begins, in the form that `--format redirect-rules` writes:
 * `if ($request_uri ~ pattern) { return 301 target; }`. Nothing else can come before them, so their answer is certain.
 */
export class OpeningRedirects {
  /** The server's other directives. */
  readonly rest: Directive[];
  /** What `set` made of the request. */
  readonly #variables = new Map<string, string>();
  /**
   * The value of `$modern_browser`, if it is constant. Written rules use it for a dollar sign, which nginx cannot
   * escape.
   */
  readonly #browser: string | undefined;
  readonly #index: RuleIndex<Redirect>;

  constructor(server: readonly Directive[]) {
    const last = (name: string): string | undefined => server.findLast((one) => one.name === name)?.args.join();
    const browser = last('modern_browser') === 'unlisted' && !last('ancient_browser') && last('modern_browser_value');
    this.#browser = browser || undefined;
    const redirects = new Map<Directive, Redirect>();
    for (const step of server.filter(({ name }) => STEPS.includes(name))) {
      const [name = '', value = ''] = step.args;
      if (step.name === 'set' && this.#knows(value) && !this.#knows(name)) {
        this.#variables.set(name.slice(1), value);
        continue;
      }
      const redirect = this.#read(step);
      if (!redirect) break;
      redirects.set(step, redirect);
    }
    this.rest = server.filter((one) => !redirects.has(one));
    this.#index = new RuleIndex([...redirects.values()], ({ variable, pattern }) =>
      variable === 'request_uri' || this.#variables.get(variable) === '$http_host$request_uri'
        ? literalsOfRegex(pattern.replace(ESCAPE, '.'))
        : [],
    );
  }

  answer(request: HostRequest): StaticAnswer | undefined {
    for (const { variable, match, status, to, place } of this.#index.candidates(request)) {
      const found = match(this.#fill(`$${variable}`, request, []));
      if (found) return { status, location: this.#fill(to, request, found), rule: place };
    }
    return undefined;
  }

  #read({ name, args, block: [action, other], place }: Directive): Redirect | undefined {
    const [, variable = '', pattern = ''] = CONDITION.exec(args.join(' ')) ?? [];
    const [status, to] = [Number(action?.args[0]), action?.args[1]];
    if (name !== 'if' || !variable || other || action?.name !== 'return' || to === undefined) return undefined;
    if (!REDIRECT_STATUSES.includes(status) || !this.#knows(`$${variable} ${to.replace(/\$\d/g, '')}`))
      return undefined;
    const match = compile(pattern, false, place);
    return match && { variable, pattern, match, status, to, place };
  }

  #knows(text: string): boolean {
    return [...text.matchAll(VARIABLE)].every(([, braced, name = braced ?? '']) =>
      name === 'modern_browser' ? !!this.#browser : Object.hasOwn(OF_REQUEST, name) || this.#variables.has(name),
    );
  }

  #fill(text: string, request: HostRequest, groups: readonly (string | undefined)[]): string {
    return text.replace(VARIABLE, (_, braced?: string, name: string = braced ?? '') => {
      if (/^\d$/.test(name)) return groups[Number(name)] ?? '';
      if (name === 'modern_browser') return this.#browser ?? '';
      return OF_REQUEST[name]?.(request) ?? this.#fill(this.#variables.get(name) ?? '', request, []);
    });
  }
}
