import { checkClient, coversGooglebot } from './addresses.js';
import { compileExpression, type Test } from './expressions.js';
import { type Directive, notUnderstood, Refusal, splitWords, takeWords } from './syntax.js';
import { leaveOpen } from './unknowns.js';
import type { Setting, Stop, Visit } from './visit.js';

type Verdict = 'granted' | 'denied' | 'needs-login' | 'neutral';

/** A `Require` line, or a section of them. */
export type Requirement = (visit: Visit) => Setting<Verdict>;

/** `Order`, `Allow`, `Deny` and `Satisfy`, from before Apache 2.4. Any one of them replaces all those from above. */
export interface OldAccess {
  /** The file and line of an `Order allow,deny`, which shuts out everyone whom `Allow` does not name. */
  deniedByDefault?: string;
  allow: Setting<Test>[];
  deny: Setting<Test>[];
  /** `Satisfy any`: passing either these rules or the `Require` lines is enough. */
  isEitherEnough?: boolean;
}

export interface Access {
  /** One of them must grant it. Those of a subfolder replace those from above. */
  requirements?: Requirement[];
  oldAccess?: OldAccess;
  hasLogin?: boolean;
}

export function readRequirement(directive: Directive): Requirement {
  const { place: rule, text } = directive;
  const words: string[] = takeWords(directive, 1, Infinity);
  const isNegated = words[0]?.toLowerCase() === 'not' && words.shift() !== undefined;
  const [kind = '', ...values] = words;
  if (/^(valid-user|user|group|file-owner|file-group|(dbm|dbd|ldap)-\w+)$/.test(kind))
    return () => ({ value: 'needs-login', rule });
  const test = compileRequired(kind, values, text.replace(/^.*?\bexpr\s+/, ''), rule);
  const [ifMet, otherwise]: [Verdict, Verdict] = isNegated ? ['denied', 'neutral'] : ['granted', 'denied'];
  return (visit) => ({ value: test(visit) ? ifMet : otherwise, rule });
}

function compileRequired(kind: string, values: string[], expression: string, place: string): Test {
  const always =
    (holds: boolean): Test =>
    (): boolean =>
      holds;
  switch (kind) {
    case 'all':
      if (!/^(granted|denied)$/i.test(values.join(' ')))
        throw new Refusal(place, '"Require all" takes granted or denied, and nothing else');
      return always(values[0]?.toLowerCase() === 'granted');
    case 'ip':
    case 'host':
      for (const value of values) checkClient(value, place);
      return always(values.some(coversGooglebot));
    case 'local':
      return always(false);
    case 'method':
      return always(values.includes('GET') || values.includes('HEAD'));
    case 'env':
      return ({ env }) => values.some((name) => env.has(name.toUpperCase()));
    case 'ssl':
      return ({ exchange }) => exchange.request.origin.startsWith('https:');
    case 'expr':
      return compileExpression(expression.replace(/^"(.*)"$/, '$1'), place);
    default:
      return ({ exchange }) => exchange.guess(notUnderstood(place, `Require ${kind}`));
  }
}

/** `section` is `<requireall`, `<requireany` or `<requirenone`. */
export function combineRequirements(section: string, members: readonly Requirement[], rule: string): Requirement {
  const order: Verdict[] =
    section === '<requireall' ? ['denied', 'needs-login', 'granted'] : ['granted', 'needs-login', 'denied'];
  return (visit) => {
    const verdicts = members.map((member) => member(visit));
    const [decisive] = order.flatMap((verdict) => verdicts.find(({ value }) => value === verdict) ?? []);
    if (section !== '<requirenone') return decisive ?? { value: 'neutral', rule: verdicts[0]?.rule ?? rule };
    return decisive?.value === 'granted' ? { ...decisive, value: 'denied' } : { value: 'neutral', rule };
  };
}

export function readOldAccess(directive: Directive, access: OldAccess): void {
  const { name, written, place: rule, text } = directive;
  if (name === 'allow' || name === 'deny') {
    const [from, ...clients] = splitWords(text);
    if (from?.toLowerCase() !== 'from' || clients.length === 0)
      throw new Refusal(rule, `${written} must be followed by "from" and a client`);
    for (const client of clients) {
      checkClient(client, rule);
      const [, not, variable] = /^ENV=(!?)(.*)/.exec(client.toUpperCase()) ?? [];
      if (variable !== undefined) access[name].push({ value: ({ env }) => env.has(variable) !== (not === '!'), rule });
      else if (client.toLowerCase() === 'all' || coversGooglebot(client))
        access[name].push({ value: () => true, rule });
    }
    return;
  }
  const word = takeWords(directive, 1)[0].toLowerCase();
  if (!(name === 'satisfy' ? ['any', 'all'] : ['allow,deny', 'deny,allow', 'mutual-failure']).includes(word))
    throw new Refusal(rule, `${written} cannot be ${word}`);
  if (name === 'satisfy') access.isEitherEnough = word === 'any';
  else access.deniedByDefault = word === 'deny,allow' ? undefined : rule;
}

/** Undefined if Googlebot is let in. */
export function checkAccess({ requirements = [], oldAccess, hasLogin }: Access, visit: Visit): Stop | undefined {
  const denial = oldAccess && findDenial(oldAccess, visit);
  if (oldAccess?.isEitherEnough) {
    if (denial === undefined) return undefined;
  } else if (denial !== undefined) return { status: 403, rule: denial };
  if (requirements.length === 0) return undefined;
  const { value, rule } = combineRequirements('<requireany', requirements, '')(visit);
  if (value === 'granted') return undefined;
  if (value !== 'needs-login') return { status: 403, rule };
  return hasLogin ? { status: 401, rule } : leaveOpen(`${rule} asks for a login, and no AuthType says of what kind`);
}

function findDenial({ allow, deny, deniedByDefault }: OldAccess, visit: Visit): string | undefined {
  const isAllowed = allow.some(({ value }) => value(visit));
  const denial = deny.find(({ value }) => value(visit))?.rule;
  if (deniedByDefault === undefined) return isAllowed ? undefined : denial;
  return denial ?? (isAllowed ? undefined : deniedByDefault);
}
