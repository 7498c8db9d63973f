import { UsageError } from '../model/errors.js';
import { maskInputs } from '../model/masked-url.js';
import { OPTIONS } from './definitions.js';
import { flagName, type Option } from './option.js';

/** What stays as it is, being the user's text or a command to run; or else a flag, with the word after it. */
const MENTION =
  /"(?:[^"\\\n]|\\.)*"|\bsitemapctl (?:lint|audit|diff|generate|report) .*|(?<![^\s(])--([a-z][a-z-]*)(?![\w/]|\.\w)(?: ('[^']*'|"[^"]*"|\S+?(?=[.,;:)]*(?:\s|$))))?/g;

/**
 * Messages are written for the command line. For a program, this names the options instead of their flags. It
 * also masks the secrets in `inputs`, the arguments of the call.
 */
export function inLibraryTerms(error: unknown, inputs?: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const masked = maskInputs(error.message, inputs);
  // The stack and the cause of the original repeat what had to be masked.
  if (masked !== error.message)
    return error instanceof UsageError ? new UsageError(nameOptions(masked)) : new Error(masked);
  if (!(error instanceof UsageError)) return error;
  const message = nameOptions(masked);
  return message === masked ? error : new UsageError(message, { cause: error.cause });
}

export function nameOptions(message: string): string {
  return message.replace(MENTION, (mention: string, flag?: string, next?: string) => {
    const found = OPTIONS.find(([key, option]) =>
      [flag, flag?.replace(/^no-/, '')].includes(flagName(key, option) || ''),
    );
    if (!found) return mention;
    const [key, option] = found;
    const value = next === undefined ? undefined : asValue(option, next);
    if (value !== undefined) return `\`${key}: ${value}\``;
    const setting = flagName(key, option) === flag ? key : `${key}: false`;
    return `\`${setting}\`${next === undefined ? '' : ` ${nameOptions(next)}`}`;
  });
}

/** The word after a flag as a program would write it. Undefined when it is only the next word of the sentence. */
function asValue({ kind: { syntax, isPairs } }: Option, word: string): string | undefined {
  if (!syntax || syntax.type === 'boolean') return undefined;
  if (!syntax.options?.includes(word) && !/^['"<\d]|[=/]/.test(word)) return undefined;
  const text = word.replace(/^(['"])(.*)\1$/, '$2');
  const pair = isPairs ? /^(.+?)(?:=|: )(.*)$/.exec(text) : null;
  if (pair) return `{ '${pair[1] ?? ''}': '${pair[2] ?? ''}' }`;
  if (/^[\d.]+$/.test(text)) return text;
  return syntax.multiple ? `['${text}']` : `'${text}'`;
}
