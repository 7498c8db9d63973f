import type { Access } from './access.js';
import type { EnvRule } from './environment.js';
import type { Test } from './expressions.js';
import type { HeaderRule } from './headers.js';
import type { Pattern } from './patterns.js';
import type { Redirect } from './redirects.js';
import { inheritRewriting, type Rewriting } from './rewrite-rules.js';
import type { Setting } from './visit.js';

/** The settings of which a subfolder's or a section's value replaces the one from above. */
export interface Settings extends Access {
  /** Why no URL here can be checked. */
  notUnderstood?: string;
  /** Why Apache answers 500 here. */
  refusal?: string;
  index?: Setting<string[]>;
  indexRedirect?: Setting<number | undefined>;
  addsSlash?: boolean;
  fallback?: Setting<string | undefined>;
  acceptsPathInfo?: boolean;
  mendsSpelling?: Setting<boolean>;
  /** By the option's name in lower case. */
  [option: `option ${string}`]: Setting<boolean> | undefined;
  /** By status. */
  [errorDocument: `error ${number}`]: Setting<string> | undefined;
  /** By extension in lower case, or `*` for every file. Undefined where a rule has removed it. */
  [content: `${'handler' | 'type' | 'filter'} ${string}`]: Setting<string> | undefined;
}

/** What one `.htaccess` or one section says, or all that apply to a URL. */
export interface Scope {
  settings: Settings;
  rewriting?: Rewriting;
  redirects: Redirect[];
  headers: HeaderRule[];
  /** `SetEnvIf` comes before access and rewrite rules, and `SetEnv` after them. */
  earlyEnv: EnvRule[];
  lateEnv: EnvRule[];
  files: { names: Pattern; scope: Scope }[];
  /** Each is an `<If>` with its `<ElseIf>` and `<Else>`. */
  choices: { test: Test; scope: Scope }[][];
}

export function emptyScope(settings: Settings = {}): Scope {
  return { settings, redirects: [], headers: [], earlyEnv: [], lateEnv: [], files: [], choices: [] };
}

const merged = new WeakMap<Scope, WeakMap<Scope, Scope>>();

/** Each pair is merged once, since the pages of a folder share a few. */
export function inherit(above: Scope, own: Scope): Scope {
  const known = merged.get(above) ?? new WeakMap<Scope, Scope>();
  const scope = known.get(own) ?? {
    settings: { ...above.settings, ...own.settings },
    rewriting: inheritRewriting(above.rewriting, own.rewriting),
    redirects: concat(own.redirects, above.redirects),
    headers: concat(above.headers, own.headers),
    earlyEnv: concat(above.earlyEnv, own.earlyEnv),
    lateEnv: concat(above.lateEnv, own.lateEnv),
    files: concat(above.files, own.files),
    choices: concat(above.choices, own.choices),
  };
  merged.set(above, known.set(own, scope));
  return scope;
}

/** A list that gains nothing stays the same object, so that `findCandidates` can reuse its index. */
function concat<T>(first: T[], second: T[]): T[] {
  return first.length === 0 ? second : second.length === 0 ? first : [...first, ...second];
}
