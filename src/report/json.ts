import type { Result } from '../model/result.js';
import { unicodeEscape } from './terminal.js';

// What JSON.stringify leaves raw and a terminal or a CI runner would act on. All of it can stand only inside strings.
const ACTIVE = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]|#(?=#[a-z]{0,8}\[)/gu;

/** JSON that parses to the same value and is safe to print. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(ACTIVE, unicodeEscape);
}

export function render(result: Result): string {
  return `${toJson(result, 2)}\n`;
}
