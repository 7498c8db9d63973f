import { clip } from './wording.js';

/** What stands for a secret. It is plain letters, so that a URL with it is still valid and in normal form. */
export const MASK = 'REDACTED';

const SECRET_PART = /token|secret|passw|passphrase|credential|signature|bypass|(api|access|auth|private)key/;
/** These count only as whole words, because `author`, `keyword` and `design` are no secrets. */
const SECRET_WORD = /(^|_)(key|sig|auth|authorization|pass|passcode|pwd|pw|jwt|hmac|bearer|session|sessionid)\d*(_|$)/;
/** As often a country or a section, so the length of the value decides. */
const SECRET_IF_LONG = /(^|_)(code|hash|sid|share)$/;
const SCHEME = /^\s*(?:[a-z][a-z\d+.-]*:?\/\/+|https?:\/?)?/i;
const HOST_AFTER_AT = /@(?:localhost|\[[\da-f:]+]|[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:\d))(?::\d+)?(?:[/?#]|$)/i;

/** Whether a query parameter is named like a token. */
function isToken(name: string, value: string): boolean {
  const words = name
    .replace(/%[\da-f]{2}|\W/gi, '_')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase();
  if (value === '') return false;
  return SECRET_PART.test(words) || SECRET_WORD.test(words) || (value.length >= 16 && SECRET_IF_LONG.test(words));
}

/** Gives each token in the query of a URL the value that `replace` returns. */
export function replaceTokens(url: string, replace: (name: string, value: string) => string): string {
  return url.replace(/(?<=[?&;])([^?&;=\s]+)=([^&]*)/g, (_, name: string, value: string) =>
    isToken(name, value) ? `${name}=${replace(name, value)}` : `${name}=${replaceTokens(value, replace)}`,
  );
}

/**
 * Whether a bare `/`, `?` or `#` in a password has ended the host early. `https://me:12/ab@shop.example` is even valid,
 * with "me" for its host and half the password for its path.
 */
export function hasBrokenLogin(url: string): boolean {
  const [, authority = '', rest = ''] = /^https?:\/\/([^/?#\\]*)(.*)$/is.exec(url) ?? [];
  if (!rest.includes('@')) return false;
  const hostname = URL.parse(url)?.hostname;
  if (hostname === undefined) return true;
  if (/^(localhost|[\d.]+|\[.*])$/.test(hostname)) return false;
  // There are two signs: what was taken for the host has a colon, or has no dot. With only one, the URL may be right,
  // so an @ in the usual places does not count, as in "/@handle" and "?from=sales@shop.example".
  const signs = Number(authority.includes(':')) + Number(!hostname.includes('.'));
  if (signs > 1) return /[^/]@/.test(rest) || HOST_AFTER_AT.test(rest);
  return signs > 0 && HOST_AFTER_AT.test(rest.replace(/\/@|[?&][\w.-]+=[^&]*/g, ''));
}

/** The login in something that was meant as a URL, with its `@`. Empty when there is none. */
function findLogin(text: string): string {
  const scheme = SCHEME.exec(text)?.[0] ?? '';
  const rest = text.slice(scheme.length);
  if (/^https?:\/\//i.test(text) && URL.canParse(text) && !hasBrokenLogin(text))
    return /^[^/?#\\]*@/.exec(rest)?.[0] ?? '';
  // Without a scheme it may be a path, such as C:\packages\@shop.
  const login = scheme.trim() ? /^.*@/s : /^(?![a-z]:[\\/])[^/\\]*:.*@|(?<=[/\\])[^/\\:]+:.*@/is;
  return login.exec(rest)?.[0] ?? '';
}

export function withoutLogin(text: string): string {
  return text.replace(findLogin(text), '');
}

/** A URL of the user's, valid or not, as it may be shown: without its login, and with its tokens masked. */
export function maskUrl(text: string): string {
  return replaceTokens(withoutLogin(text), () => MASK);
}

/**
 * Masks what a message quotes of the user's input, which is any tree of arguments and options. Nothing else can tell
 * where a password with spaces or quotes in it ends, and any code may name what it was given.
 */
export function maskInputs(message: string, inputs: unknown): string {
  let masked = message;
  for (const text of listTexts(inputs, 0).sort((a, b) => b.length - a.length)) {
    const shown = maskUrl(text);
    if (shown === text) continue;
    const login = findLogin(text);
    const forms = [text, clip(text, 120), JSON.stringify(text).slice(1, -1)];
    for (const form of forms) masked = masked.replaceAll(form, () => shown);
    // A path that was made of it has lost a slash, or gained a folder.
    if (login.includes(':')) masked = masked.replaceAll(login, '');
    replaceTokens(text, (name, value) => (masked = masked.replaceAll(`${name}=${value}`, () => `${name}=${MASK}`)));
  }
  return masked;
}

/** Deep enough for the `against` of one of the `targets` in a list of arguments. */
const MAX_DEPTH = 5;
/** A longer list holds records, and no targets. */
const MAX_ITEMS = 1000;

function listTexts(input: unknown, depth: number): string[] {
  if (typeof input === 'string') return /[@?]/.test(input) ? [input] : [];
  if (typeof input !== 'object' || input === null || ArrayBuffer.isView(input) || depth === MAX_DEPTH) return [];
  const parts: unknown[] = Array.isArray(input) ? input.slice(0, MAX_ITEMS) : Object.entries(input).flat();
  return parts.flatMap((part) => listTexts(part, depth + 1));
}
