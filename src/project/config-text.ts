import { escapePattern } from '../model/pattern.js';

/** A property of an object in JavaScript or TypeScript text. */
export interface Property {
  /**
   * Its key with the keys of the objects around it, as in `kit.paths.base`. An array counts as the key `[]`. The
   * options of a call inside the config start a new path, as in `sitemap().filter`. A call around the whole config,
   * such as `defineConfig()`, is left out.
   */
  path: string;
  /** Its value as it is written, without comments. */
  source: string;
  /** Its value, if that is one plain string, or the name of a constant that is. */
  string: string | undefined;
  /** Matches the line of its key. */
  line: RegExp;
}

const COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const STRING = String.raw`'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\x60(?:\\[^]|[^\x60\\])*\x60`;
// A slash starts a regular expression only where a value may start.
const REGEXP = String.raw`/(?<=[(,=:[!&|?>] ?/)(?:\\.|\[[^\]\n]{0,200}\]|[^/\\\n[]){1,500}/`;
const TOKEN = new RegExp(String.raw`(${COMMENT})|${STRING}|${REGEXP}|[\w$]+|\S`, 'g');
// A brace after one of these tokens opens an object. Any other opens a block, an import or a type.
const BEFORE_OBJECT = /^(?:[=(,:[?|&.]|default|return|)$/;
const OPENING = new Set(['{', '[', '(']);
const CLOSING = new Set(['}', ']', ')']);

/** The same text, with spaces in place of its comments. */
export function withoutComments(text: string): string {
  return text.replace(TOKEN, (token, comment?: string) => (comment ? token.replace(/./g, ' ') : token));
}

/** The property at a path such as `kit.paths.base`. Of several it is the last, since helpers precede the config. */
export function findProperty(text: string | undefined, path: string): Property | undefined {
  return listProperties(text).findLast((property) => property.path === path);
}

/** The value at a path, if it is a plain string. */
export function findString(text: string | undefined, path: string): string | undefined {
  return findProperty(text, path)?.string;
}

/** Whether the property is absent or empty, or is only a variable of the environment, which a build may lack. */
export function isUnset(text: string | undefined, path: string): boolean {
  return /^(?:''|""|undefined|(?:process|import\.meta)\.env\.\w+|)$/.test(findProperty(text, path)?.source ?? '');
}

/** Every property, in the order of the text. Shorthands and methods count. The text is never run. */
export function listProperties(text = ''): Property[] {
  const code = withoutComments(text);
  const tokens = [...code.matchAll(TOKEN)];
  const properties: Property[] = [];
  const open: { isObject: boolean; keys: string[]; current?: { key: string; start: number; property: Property } }[] =
    [];
  for (const [i, { 0: token, index }] of tokens.entries()) {
    const frame = open.at(-1);
    const previous = tokens[i - 1]?.[0] ?? '';
    if (frame?.current && (token === ',' || CLOSING.has(token))) {
      const { key, start, property } = frame.current;
      property.source = code.slice(start, index).trim() || key;
      property.string = plainString(property.source) ?? constantString(code, property.source);
      delete frame.current;
    }
    if (CLOSING.has(token)) open.pop();
    else if (OPENING.has(token)) {
      const keys = [...(frame?.keys ?? []), ...(frame?.current ? [frame.current.key] : [])];
      const isCall = token === '(' && keys.length > 0 && /^\w+$/.test(previous);
      open.push({
        isObject: token === '{' && BEFORE_OBJECT.test(previous),
        keys: isCall ? [`${previous}()`] : token === '[' ? [...keys, '[]'] : keys,
      });
    } else if (frame?.isObject && !frame.current && /^(?:[{,]|async)$/.test(previous)) {
      const key = /^[\w$]+$/.test(token) ? token : plainString(token);
      const next = tokens[i + 1];
      if (!key || !next || !/^[:,(}]$/.test(next[0])) continue;
      const property = {
        path: [...frame.keys, key].join('.'),
        source: '',
        string: undefined,
        line: lineAt(text, index),
      };
      frame.current = { key, start: next.index + (next[0] === ':' ? 1 : 0), property };
      properties.push(property);
    }
  }
  return properties;
}

/** Finds the first line that has the pattern outside a comment, and gives a pattern for that whole line. */
export function findLine(text: string | undefined, pattern: RegExp): RegExp | undefined {
  const index = withoutComments(text ?? '').search(pattern);
  return text && index >= 0 ? lineAt(text, index) : undefined;
}

/** A pattern for the whole line around a position, as `Advice.at` takes it. */
export function lineAt(text: string, index: number): RegExp {
  const end = text.indexOf('\n', index);
  const line = text.slice(text.lastIndexOf('\n', index) + 1, end < 0 ? undefined : end).replace(/^\uFEFF|\r$/g, '');
  return new RegExp(`^\uFEFF?${escapePattern(line)}\r?$`, 'm');
}

function plainString(source: string): string | undefined {
  return /^(['"`])((?:(?!\1|\\|\$\{).)*)\1(?: as const)?$/.exec(source)?.[2];
}

function constantString(code: string, name: string): string | undefined {
  if (!/^[a-z_]\w*$/i.test(name)) return undefined;
  const value = new RegExp(String.raw`\bconst ${name}(?:: ?string)?\s*=\s*(${STRING})(?!\s*[+.|?])`).exec(code)?.[1];
  return value && plainString(value);
}
