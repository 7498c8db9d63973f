import { isObject } from '../model/fields.js';
import { didYouMean, quote } from '../model/wording.js';

/** What makes a record invalid. The message follows the field's name: `priority "high" is not a number`. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field} ${problem}`);
  }

  get sentence(): string {
    return this.message.replace(/[^.?]$/, '$&.');
  }
}

const NO_VALUE = /^(n\/a|null|\\N|-)?$/i;
const SPREADSHEET_ERROR = /^#(N\/A|NAME\?|(REF|VALUE|NUM|NULL|DIV\/0|SPILL|CALC)!)$/;
const UNUSUAL_TEXT = /[^ -~\u00a1-\ud7ff]/;
// eslint-disable-next-line no-control-regex
const FORBIDDEN_IN_XML = /\x1b\[[\d;]*m|[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;
const YES = /^(true|yes|y|1|x|on|wahr|ja|vrai|oui)$/i;
const NO = /^(false|no|n|0|off|falsch|nein|faux|non)$/i;

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return '(a list)';
  return isObject(value) ? '(an object)' : String(value);
}

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** Empty, or what databases and people write for "nothing". */
export function isBlank(value: unknown): boolean {
  if (typeof value !== 'string') return value === undefined || value === null;
  const text = value.trim();
  return text.length <= 4 && NO_VALUE.test(text);
}

/** Trimmed, and without the characters that XML forbids. */
export function readText(value: unknown, field: string): string {
  if (typeof value !== 'string') {
    if (typeof value === 'number' || typeof value === 'bigint' || value instanceof URL) return String(value);
    throw new FieldError(field, `${describeValue(value)} is not text`);
  }
  const text = (UNUSUAL_TEXT.test(value) ? value.replace(FORBIDDEN_IN_XML, '') : value).trim();
  if (text.startsWith('#') && SPREADSHEET_ERROR.test(text)) {
    throw new FieldError(field, `${quote(text)} is a spreadsheet error. Mend the formula`);
  }
  return text;
}

/** Accepts a decimal comma and a percentage. */
export function readDecimal(value: unknown, field: string, most: number): number {
  let number = value;
  if (typeof number !== 'number') {
    const text = readText(value, field).normalize('NFKC').replace(',', '.');
    const [, digits, percent] = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%)?$/i.exec(text) ?? [];
    number = Number(digits) / (percent ? 100 : 1);
  }
  if (typeof number === 'number' && number >= 0 && number <= most) return number;
  throw new FieldError(field, `${describeValue(value)} is not a number from 0 to ${most}`);
}

/** With at least one decimal place, and never with an exponent, which the schemas reject. */
export function formatDecimal(value: number): string {
  const rounded = Math.round(value * 1e6) / 1e6;
  return Number.isInteger(rounded) ? rounded.toFixed(1) : String(rounded);
}

export function parseBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value).trim();
  if (YES.test(text)) return true;
  return NO.test(text) ? false : undefined;
}

export function readBoolean(value: unknown, field: string): boolean {
  const answer = parseBoolean(value);
  if (answer === undefined) throw new FieldError(field, `${describeValue(value)} is neither true nor false`);
  return answer;
}

/** A word in lower case, with full-width letters made plain and without a closing full stop. */
export function normalizeWord(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\.$/, '');
}

/** The choice that the value is, in any letter case. */
export function readChoice<T extends string>(value: unknown, field: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const text = readText(value, field);
  const choice = choices.find((candidate) => candidate.toLowerCase() === normalizeWord(text));
  if (choice) return choice;
  const hint = didYouMean(text, choices);
  throw new FieldError(field, `${quote(text)} is not one of ${choices.join(', ')}${hint && '.'}${hint}`);
}

/** A cell can hold a list or an object as JSON. */
export function parseJsonCell(value: unknown, field: string): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    throw new FieldError(field, `${quote(value)} starts like JSON but is not`);
  }
}

// A comma or a space inside a URL is common, so they separate only where another URL starts.
const LIST_SEPARATOR = /\s*[|\n]\s*|[,;]\s+|[\s,;]+(?=https?:\/\/)|[\s,;](?=\/)/;

/** A list, a single item, or a cell with several URLs in it. */
export function readList(value: unknown, field: string): unknown[] {
  const list = parseJsonCell(value, field);
  if (Array.isArray(list)) return list.some(isBlank) ? list.filter((item) => !isBlank(item)) : list;
  return typeof list === 'string' ? list.split(LIST_SEPARATOR).filter((item) => !isBlank(item)) : [list];
}
