import { type Directive, onlyServerKnows, splitWords } from './syntax.js';

/** The modules that every hosting company has. */
const PRESENT =
  /^(core|access_compat|alias|auth_basic|authn_(core|file)|authz_(core|host|user|groupfile)|autoindex|deflate|dir|env|expires|filter|headers|log_config|mime|negotiation|rewrite|setenvif|ssl|version)$/;
/** Modules from before Apache 2.2, and the name by which files test for the LiteSpeed server. */
const ABSENT = /^(access|auth|gzip|litespeed)$/;

/** The sections that are decided as the file is read. */
export const SERVER_SECTIONS = ['<ifmodule', '<ifversion', '<ifdefine', '<ifdirective', '<ifsection', '<iffile'];

/**
 * Whether the content of such a section applies on Apache 2.4. If that depends on the server, the reason for a `Guess`.
 */
export function countsOnServer({ name, written, text, place }: Directive): boolean | string {
  const condition = splitWords(text).join(' ');
  const isNegated = condition.startsWith('!');
  const subject = condition.slice(Number(isNegated)).trim();
  const holds = name === '<ifmodule' ? hasModule(subject) : name === '<ifversion' ? hasVersion(subject) : undefined;
  return holds === undefined ? onlyServerKnows(place, written.replace('>', ` ${condition}>`)) : holds !== isNegated;
}

function hasModule(written: string): boolean | undefined {
  const name = /^mod_(\w+)\.c(pp)?$/.exec(written)?.[1] ?? /^(\w+)_module$/.exec(written)?.[1];
  // Apache knows a module by these two spellings only, so `mod_rewrite` names none.
  if (name === undefined) return /^\w+\.c$/.test(written) ? undefined : false;
  return PRESENT.test(name) ? true : ABSENT.test(name) ? false : undefined;
}

function hasVersion(condition: string): boolean | undefined {
  const [, operator, major, minor = '0', patch] = /^([<>]=?) (\d+)(?:\.(\d+))?(\.\d+)?$/.exec(condition) ?? [];
  const version = Number(major) * 100 + Number(minor);
  if (operator === undefined || (version === 204 && patch !== undefined && patch !== '.0')) return undefined;
  return version <= 204 === operator.startsWith('>');
}
