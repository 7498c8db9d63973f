import { existsSync } from 'node:fs';
import { UsageError } from '../model/errors.js';
import { hasHttpScheme } from '../model/url.js';

/** A header that ends where its value, or the secret part of its value, should begin. */
const CUT_HEADER = /^[^:]*(:\s*(basic|bearer|token)?)?$/i;

/** Without quotes, the shell makes the value of a header an argument, which would be printed or looked up as a host. */
export function refuseUnquotedHeader(argv: readonly string[]): void {
  const words = argv.flatMap((word) => (word.startsWith('--header=') ? word.split(/=(.*)/s, 2) : word));
  for (const [at, word] of words.entries()) {
    const [header = '', next] = words.slice(at + 1, at + 3);
    if (word !== '--header' || next === undefined || !CUT_HEADER.test(header)) continue;
    if (next === '-' || next.startsWith('--') || hasHttpScheme(next) || existsSync(next)) continue;
    throw new UsageError("Put the header in quotes, as in --header 'Authorization: Bearer ${TOKEN}'");
  }
}
