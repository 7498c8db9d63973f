import { compileExpression } from './expressions.js';
import { compilePattern, fillGroups, type Groups, UNKNOWN_GROUPS } from './patterns.js';
import { type Directive, onlyServerKnows, takeWords } from './syntax.js';
import { headersOf, readEnv, readHeader, readVariable } from './variables.js';
import type { Visit } from './visit.js';

/** Sets or removes variables of a visit. */
export type EnvRule = (visit: Visit) => void;

/** The variables behind what `SetEnvIf` can test besides headers. */
const ATTRIBUTES = new Map([
  ['remote_addr', 'REMOTE_ADDR'],
  ['remote_host', 'REMOTE_HOST'],
  ['server_addr', 'SERVER_ADDR'],
  ['request_method', 'REQUEST_METHOD'],
  ['request_protocol', 'SERVER_PROTOCOL'],
  ['request_uri', 'REQUEST_URI'],
]);

/** `SetEnv` and `UnsetEnv`. */
export function readSetEnv(directive: Directive): EnvRule {
  if (directive.name === 'unsetenv') {
    const names = takeWords(directive, 1, Infinity);
    return ({ env }) => names.forEach((name) => env.delete(name.toUpperCase()));
  }
  const [name, value = ''] = takeWords(directive, 1, 2);
  return ({ env }) => void env.set(name.toUpperCase(), value);
}

/** `SetEnvIf`, `BrowserMatch` and their kin. */
export function readSetEnvIf(directive: Directive): EnvRule {
  const { name, place } = directive;
  const words: string[] = takeWords(directive, /^setenvif(nocase)?$/.test(name) ? 3 : 2, Infinity);
  let match: (visit: Visit) => Groups | undefined;
  if (name === 'setenvifexpr') {
    const test = compileExpression(words.shift() ?? '', place);
    match = (visit) => (test(visit) ? UNKNOWN_GROUPS : undefined);
  } else {
    const attribute = name.startsWith('browsermatch') ? 'User-Agent' : (words.shift() ?? '');
    const read = compileAttribute(attribute, place);
    const pattern = compilePattern(words.shift() ?? '', place, name.endsWith('nocase'));
    match = (visit) => {
      const { guess } = visit.exchange;
      const text = read(visit);
      if (text !== undefined) return pattern.match(text, guess);
      return guess(onlyServerKnows(place, attribute)) ? UNKNOWN_GROUPS : undefined;
    };
  }
  return (visit) => {
    const groups = match(visit);
    if (!groups) return;
    for (const setting of words) {
      const [variable = '', value = '1'] = setting.split(/=(.*)/s);
      if (variable.startsWith('!')) visit.env.delete(variable.slice(1).toUpperCase());
      else visit.env.set(variable.toUpperCase(), fillGroups(value, groups));
    }
  };
}

function compileAttribute(attribute: string, place: string): (visit: Visit) => string | undefined {
  const variable = ATTRIBUTES.get(attribute.toLowerCase());
  if (variable !== undefined) return (visit) => readVariable(variable, visit);
  if (/^[\w-]+$/.test(attribute))
    return (visit) => {
      const header = visit.env.has(attribute.toUpperCase()) ? '' : readHeader(attribute, visit);
      return header === '' ? readEnv(attribute, visit) : header;
    };
  const names = compilePattern(attribute, place, true);
  return ({ exchange }) =>
    Object.entries(headersOf(exchange.request)).findLast(([name]) => names.match(name, exchange.guess))?.[1] ?? '';
}
