import { readFileSync } from 'node:fs';
import { ScopeReader } from './directives.js';
import { emptyScope, type Scope } from './scope.js';
import { parseDirectives, Refusal } from './syntax.js';
import type { Guess } from './unknowns.js';

/** The file as it is read under one set of guesses, such as that a module is there. See `tryEveryGuess`. */
interface Reading {
  directory: string;
  guesses: [why: string, holds: boolean][];
  scope: Scope;
}

/** One `.htaccess`. */
export class Htaccess {
  readonly bytes: string;
  readonly #readings: Reading[] = [];

  constructor(readonly file: string) {
    this.bytes = readFileSync(file, 'latin1');
  }

  /** `directory` is the URL path at which its folder is published. */
  scopeAt(directory: string, guess: Guess): Scope {
    const fits = (reading: Reading): boolean =>
      reading.directory === directory && reading.guesses.every(([why, holds]) => guess(why) === holds);
    return (this.#readings.find(fits) ?? this.#read(directory, guess)).scope;
  }

  #read(directory: string, guess: Guess): Reading {
    const reading: Reading = { directory, guesses: [], scope: emptyScope() };
    const noteGuess: Guess = (why) => {
      reading.guesses.push([why, guess(why)]);
      return guess(why);
    };
    try {
      reading.scope = new ScopeReader(noteGuess, directory).read(parseDirectives(this.file, this.bytes));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reading.scope.settings.refusal = error.message;
    }
    this.#readings.push(reading);
    return reading;
  }
}
