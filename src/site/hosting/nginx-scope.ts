import type { HostRequest } from './host.js';
import { type Directive, named, type NginxConfig } from './nginx-config.js';
import { guardPattern } from './pattern.js';

// Which blocks of a config a URL falls under, and which of their directives could change its answer.

/** Directives that change neither the status nor the indexing of an answer, or that the host applies itself. */
const HARMLESS = new RegExp(
  `^(${[
    '(ssl|gzip|brotli|zstd|client|tcp|keepalive|log|http2|http3|quic|open_file|limit_(req|conn|rate)|resolver|real_ip).*',
    '(proxy|fastcgi|uwsgi|scgi|grpc)_(?!pass$).*|.*_(log|timeout|buffers|hash_\\w+_size|in_redirect)|(source_)?charset.*',
    'listen|server|server_name|server_tokens|location|upstream|map|geo|set|set_real_ip_from|allow|types|default_type',
    'sendfile.*|aio|directio|expires|etag|if_modified_since|absolute_redirect|underscores_in_headers|autoindex_.*',
    'reset_timedout_connection|auth_basic_user_file|disable_symlinks|root|index|try_files|error_page|autoindex',
    'modern_browser.*',
  ].join('|')})$`,
);
const HARMLESS_INCLUDE = /mime\.types|ssl|tls|gzip|_params$/i;
const INDEXING_HEADER = /^\s*(x-robots-tag|refresh|link\b.*(canonical|alternate))/i;
/** These act in the block that has them, and are not handed down to the locations inside it. */
const NOT_INHERITED = /^(rewrite|return|if|break|\w+_pass)$/;
/** PCRE that JavaScript would take for something else. */
const FOREIGN_SYNTAX = /\\[AZzhKQRp]|\[:\w+:]/;

type Server = NginxConfig['servers'][number];
type Matcher = ReturnType<typeof guardPattern> | undefined;

const matchers = new WeakMap<Directive, Matcher>();

/**
 * The `server` blocks that may get a request. A project's config seldom has the public host name, so several may
 * remain. Each preference narrows the list, unless it would leave none.
 */
export function serversFor(all: readonly Server[], origin: string): Server[] {
  const { protocol, hostname } = new URL(origin);
  const argsOf = ({ server }: Server, name: string): string[] => named(server.block, name).flatMap(({ args }) => args);
  const isOwnName = (name: string): boolean =>
    name === hostname || name === `.${hostname}` || (/^\*?\./.test(name) && hostname.endsWith(name.replace('*', '')));
  const isSecure = (one: Server): boolean => argsOf(one, 'listen').some((arg) => /^ssl$|\b443$/.test(arg));
  const preferences: ((one: Server) => boolean)[] = [
    (one) => argsOf(one, 'server_name').includes(hostname),
    (one) => argsOf(one, 'server_name').some((name) => isOwnName(name.toLowerCase())),
    (one) => isSecure(one) === (protocol === 'https:'),
    ({ server }) => named(server.block, 'return').length === 0,
    (one) => !argsOf(one, 'server_name').some((name) => /^[\w.*-]+\.[a-z]+$/i.test(name)),
  ];
  return preferences.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    [...all],
  );
}

/**
 * The `location` that nginx chooses for a path, last in a list of those that enclose it. One whose pattern cannot be
 * read counts as matching, so that the URL goes unchecked.
 */
export function locationsFor(block: readonly Directive[], path: string): Directive[] {
  const all = named(block, 'location').map((location) => {
    const [, modifier = '', text = ''] = /^(=|\^~|~\*?|@)? ?([^]*)$/.exec(location.args.join(' ')) ?? [];
    return { location, modifier, text };
  });
  const exact = all.find(({ modifier, text }) => modifier === '=' && text === path);
  if (exact) return [exact.location];
  // A proxy for /app/ also takes /app, to redirect it.
  const covers = ({ location, text }: (typeof all)[number]): boolean =>
    path.startsWith(text) || (`${path}/` === text && location.block.some(({ name }) => name.endsWith('_pass')));
  const [longest] = all
    .filter((one) => ['', '^~'].includes(one.modifier) && covers(one))
    .sort((a, b) => b.text.length - a.text.length);
  const byPrefix = longest ? [longest.location, ...locationsFor(longest.location.block, path)] : [];
  if (longest?.modifier === '^~' || /^[~=]/.test(byPrefix.at(-1)?.args[0] ?? '')) return byPrefix;
  const byRegex = all.find(
    ({ location, modifier, text }) => modifier.startsWith('~') && test(location, text, path, modifier) !== false,
  );
  return byRegex ? [byRegex.location, ...locationsFor(byRegex.location.block, path)] : byPrefix;
}

export function hasUnreadPattern(location: Directive): boolean {
  return matchers.has(location) && matchers.get(location) === undefined;
}

/**
 * The first directive that could change the answer and is not simulated here. `blocks` are those of `http`, the server
 * and the locations, in that order. `path` is unescaped, as nginx matches it.
 */
export function findOwnRule(blocks: Directive[][], path: string, request: HostRequest): Directive | undefined {
  const couldAct = (directive: Directive): boolean => {
    const { name, args, block } = directive;
    const [first = ''] = args;
    if (name === 'rewrite') return test(directive, first, path) !== false;
    if (name === 'if') return holds(directive, path, request) !== false && block.some(couldAct);
    if (name === 'add_header' || name === 'more_set_headers') return INDEXING_HEADER.test(args.join(' '));
    if (name === 'include') return !HARMLESS_INCLUDE.test(first);
    // Shutting out some addresses does not shut out a search engine.
    if (name === 'deny') return first === 'all';
    return !HARMLESS.test(name) && first !== 'off';
  };
  const headersAt = blocks.findLastIndex((block) => named(block, 'add_header').length > 0);
  const isInForce = ({ name, args }: Directive, at: number): boolean => {
    if (name === 'add_header') return at === headersAt;
    // What `http` includes by a pattern are the servers.
    if (name === 'include' && at === 0) return !/\*|conf\.d|sites-/.test(args.join());
    return !NOT_INHERITED.test(name) || at === 1 || at === blocks.length - 1;
  };
  return blocks.flatMap((block, at) => block.filter((one) => isInForce(one, at))).find(couldAct);
}

/** Whether the condition of an `if` holds. Undefined if it depends on anything but the URL. */
function holds(condition: Directive, path: string, request: HostRequest): boolean | undefined {
  const text = condition.args.join(' ');
  const [, variable = '', not, operator = '', operand = ''] = /^\( ?\$(\w+) (!?)(=|~\*?) (.*?) ?\)$/.exec(text) ?? [];
  const { protocol, hostname } = new URL(request.origin);
  const scheme = protocol.slice(0, -1);
  const value = new Map([
    ['host', hostname],
    ['http_host', hostname],
    ['scheme', scheme],
    ['http_x_forwarded_proto', scheme],
    ['request_method', 'GET'],
    ['request_uri', request.path + request.query],
    ['uri', path],
  ]).get(variable);
  if (value === undefined || (operator === '=' && operand.includes('$'))) return undefined;
  const matches = operator === '=' ? value === operand : test(condition, operand, value, operator);
  return matches === undefined ? undefined : matches === !not;
}

/** Undefined for a pattern that JavaScript cannot read. */
function test(owner: Directive, pattern: string, text: string, operator = '~'): boolean | undefined {
  if (!matchers.has(owner)) matchers.set(owner, compile(pattern, operator === '~*', owner.place));
  const match = matchers.get(owner);
  return match && match(text) !== null;
}

export function compile(pattern: string, isAnyCase: boolean, place: string): Matcher {
  if (FOREIGN_SYNTAX.test(pattern)) return undefined;
  try {
    const source = pattern.replace(/^\(\?i\)/, '').replaceAll('(?P<', '(?<');
    return guardPattern(new RegExp(source, isAnyCase || pattern.startsWith('(?i)') ? 'i' : ''), place);
  } catch {
    return undefined;
  }
}
