import { coversGooglebot } from './addresses.js';
import { testFile } from './file-tests.js';
import { compilePattern, compileWildcards } from './patterns.js';
import { notUnderstood, onlyServerKnows } from './syntax.js';
import { readEnv, readHeader, readVariable } from './variables.js';
import type { Visit } from './visit.js';

export type Test = (visit: Visit) => boolean;
/** Gives undefined where only the server knows the text. */
type Text = (visit: Visit) => string | undefined;

const TOKEN =
  /(?<=[=!]~\s*)(?:\/(?:\\.|[^/])*\/|m(\W).*?\1)i?|'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|%\{[^}]*}|[=!]~|[=!<>]=|&&|\|\||-?\w+|\S/g;

const FUNCTIONS: Record<string, ((text: string, visit: Visit) => string | undefined) | undefined> = {
  req: readHeader,
  http: readHeader,
  req_novary: readHeader,
  env: readEnv,
  reqenv: readEnv,
  v: readEnv,
  tolower: (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  toupper: (text) => text.replace(/[a-z]/g, (letter) => letter.toUpperCase()),
};

const COMPARISONS: Record<string, ((a: string, b: string) => boolean) | undefined> = {
  '==': (a, b) => a === b,
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '-eq': (a, b) => toInteger(a) === toInteger(b),
  '-ne': (a, b) => toInteger(a) !== toInteger(b),
  '-lt': (a, b) => toInteger(a) < toInteger(b),
  '-le': (a, b) => toInteger(a) <= toInteger(b),
  '-gt': (a, b) => toInteger(a) > toInteger(b),
  '-ge': (a, b) => toInteger(a) >= toInteger(b),
};

function toInteger(text: string): number {
  return parseInt(text, 10) || 0;
}

/** Undefined for an operator that compares nothing. */
export function comparisonOf(operator: string): ((a: string, b: string) => boolean) | undefined {
  return Object.hasOwn(COMPARISONS, operator) ? COMPARISONS[operator] : undefined;
}

/** A text with `%{VARIABLE}` in it. What `$1` or a function of `%{name:text}` would give is unknown. */
export function compileText(template: string): Text {
  const parts = template.split(/(\\.|%\{[^}]*}|\$\d)/);
  return (visit) => {
    const values = parts.map((part, at) => {
      if (at % 2 === 0 || part.startsWith('\\')) return part.replace(/^\\/, '');
      const isVariable = /^%\{((http|req|reqenv|env):)?[\w-]+}$/i.test(part);
      return isVariable ? readVariable(part.slice(2, -1).replace(/^DOCUMENT_URI$/, 'REQUEST_URI'), visit) : undefined;
    });
    return values.includes(undefined) ? undefined : values.join('');
  };
}

/** The condition of an `<If>` or of `expr=`. What is unknown in it, or not understood, is guessed. */
export function compileExpression(expression: string, place: string): Test {
  const reader = new ExpressionReader(expression, place);
  try {
    return reader.readAll();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return ({ exchange }) => exchange.guess(notUnderstood(place, `the condition "${expression}"`));
  }
}

class ExpressionReader {
  readonly #tokens: string[];

  constructor(
    expression: string,
    private readonly place: string,
  ) {
    this.#tokens = [...(expression.match(TOKEN) ?? [])];
  }

  readAll(): Test {
    const test = this.#readOr();
    if (this.#tokens.length > 0) throw new SyntaxError();
    return test;
  }

  #readOr(): Test {
    const tests = [this.#readAnd()];
    while (this.#skip('||', 'or')) tests.push(this.#readAnd());
    return (visit) => tests.some((test) => test(visit));
  }

  #readAnd(): Test {
    const tests = [this.#readOne()];
    while (this.#skip('&&', 'and')) tests.push(this.#readOne());
    return (visit) => tests.every((test) => test(visit));
  }

  #readOne(): Test {
    if (this.#skip('!', 'not')) {
      const test = this.#readOne();
      return (visit) => !test(visit);
    }
    if (this.#skip('(')) return this.#close(')', this.#readOr());
    if (this.#skip('true')) return () => true;
    if (this.#skip('false')) return () => false;
    const tokens = [...this.#tokens];
    const test = /^-[a-z]$/i.test(tokens[0] ?? '') ? this.#readUnary() : this.#readComparison();
    const why = onlyServerKnows(this.place, tokens.slice(0, tokens.length - this.#tokens.length).join(' '));
    return (visit) => test(visit) ?? visit.exchange.guess(why);
  }

  #readUnary(): (visit: Visit) => boolean | undefined {
    const letter = this.#take().slice(1);
    const word = this.#readWord();
    return (visit) => {
      const text = word(visit);
      if (text === undefined) return undefined;
      if (letter === 'z' || letter === 'n') return (text === '') === (letter === 'z');
      if (letter === 'T') return !/^(|0|off|false|no)$/i.test(text);
      return letter === 'R' ? coversGooglebot(text) : testFile(letter, text, visit.exchange.folder);
    };
  }

  #readComparison(): (visit: Visit) => boolean | undefined {
    const left = this.#readWord();
    const holds = this.#readRightSide(this.#take());
    return (visit) => {
      const text = left(visit);
      return text === undefined ? undefined : holds(text, visit);
    };
  }

  #readRightSide(operator: string): (left: string, visit: Visit) => boolean | undefined {
    if (operator === '=~' || operator === '!~') {
      const [, , source, flag] = /^m?(\W)(.*)\1(i?)$/.exec(this.#take()) ?? [];
      if (source === undefined) throw new SyntaxError();
      const pattern = compilePattern(source, this.place, flag === 'i');
      return (left, { exchange }) => (pattern.match(left, exchange.guess) !== undefined) === (operator === '=~');
    }
    if (operator === '-strmatch' || operator === '-strcmatch') {
      const [, wildcards] = /^["']([^%]*)["']$/.exec(this.#take()) ?? [];
      if (wildcards === undefined) throw new SyntaxError();
      const pattern = compileWildcards(wildcards, this.place, operator === '-strcmatch');
      return (left, { exchange }) => pattern.match(left, exchange.guess) !== undefined;
    }
    const isList = /^-?in$/.test(operator) && this.#skip('{');
    const compare = comparisonOf(isList ? '==' : operator.replace(/^\w/, '-$&'));
    if (!compare) throw new SyntaxError();
    const words = [this.#readWord()];
    while (isList && this.#skip(',')) words.push(this.#readWord());
    if (isList) this.#close('}', words);
    return (left, visit) => {
      const texts = words.map((word) => word(visit));
      return texts.includes(undefined) ? undefined : texts.some((text = '') => compare(left, text));
    };
  }

  #readWord(): Text {
    const token = this.#take();
    if (/^(%\{|\d+$)/.test(token)) return compileText(token);
    if (/^["']./.test(token)) return compileText(token.slice(1, -1));
    const apply = Object.hasOwn(FUNCTIONS, token.toLowerCase()) ? FUNCTIONS[token.toLowerCase()] : undefined;
    if (!apply || !this.#skip('(')) throw new SyntaxError();
    const argument = this.#close(')', this.#readWord());
    return (visit) => {
      const text = argument(visit);
      return text === undefined ? undefined : apply(text, visit);
    };
  }

  #take(): string {
    return this.#tokens.shift() ?? '';
  }

  #skip(...tokens: string[]): boolean {
    return tokens.includes(this.#tokens[0] ?? '') && this.#take() !== '';
  }

  #close<T>(bracket: string, inner: T): T {
    if (!this.#skip(bracket)) throw new SyntaxError();
    return inner;
  }
}
