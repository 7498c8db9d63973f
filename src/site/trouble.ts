import { codeOf } from '../model/errors.js';
import { headerOf } from '../model/served.js';
import { PRIVATE_ADDRESS, UNRESOLVED } from './contact.js';
import type { Reply } from './transport.js';

/** What kept one request from a usable answer. */
export interface Trouble {
  kind: 'throttled' | 'forbidden' | 'overloaded' | 'server-error' | 'timeout' | 'network' | 'challenge' | 'unusable';
  reason: string;
  /** Milliseconds that the server asked for. */
  retryAfter?: number;
}

const PAST_THE_FIREWALL = 'allow this machine in the firewall, or send its bypass token with --header';
/** For a 403 that a URL which had worked gets too. */
export const FIREWALL_REFUSAL = `a firewall began to refuse requests with 403 (lower --rate, ${PAST_THE_FIREWALL})`;
const EMPTY_202 = `the host gave an empty 202, as a firewall does (lower --rate, ${PAST_THE_FIREWALL})`;

const CHALLENGE_HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated', 'x-sucuri-block'];
const CHALLENGE_PAGE =
  /<title>\s*(just a moment|attention required! \| cloudflare|ddos-guard)|checking your browser|_cf_chl_opt|captcha-delivery\.com|px-captcha|incapsula incident id|errors(\.|&#46;)edgesuite(\.|&#46;)net/i;

/** Undefined when the reply says something about the URL, as a 200 or a 404 does. */
export function diagnoseReply(reply: Reply): Trouble | undefined {
  const { status } = reply;
  if (isChallenge(reply))
    return { kind: 'challenge', reason: `a firewall challenged the request (${PAST_THE_FIREWALL})` };
  if (status === 202 && !/\S/.test(reply.body.toString('latin1'))) return { kind: 'throttled', reason: EMPTY_202 };
  if (status === 403) return { kind: 'forbidden', reason: 'the host answered 403' };
  if (status === 407) return { kind: 'unusable', reason: 'the proxy asks for a login (407)' };
  if (status === 408) return { kind: 'timeout', reason: 'the server timed out (408)' };
  if (status !== 429 && status < 500) return undefined;
  const retryAfter = parseRetryAfter(headerOf(reply, 'retry-after'), headerOf(reply, 'date'));
  if (status === 429) return { kind: 'throttled', reason: 'the host throttled the request (429)', retryAfter };
  return { kind: status === 503 ? 'overloaded' : 'server-error', reason: `the host answered ${status}`, retryAfter };
}

function isChallenge({ status, headers, body }: Reply): boolean {
  if (CHALLENGE_HEADERS.some((name) => headers[name] !== undefined)) return true;
  return (
    (status === 403 || status === 429 || status === 503) && CHALLENGE_PAGE.test(body.toString('latin1', 0, 65_536))
  );
}

/** Milliseconds to wait. A date counts from the server's own clock, which may differ from ours. */
export function parseRetryAfter(value: string, serverDate: string): number | undefined {
  if (/^\s*\d+(\.\d+)?\s*$/.test(value)) return Number(value) * 1000;
  // The oldest of HTTP's three date formats names no zone, and means GMT.
  const until = /\d:\d\d:/.test(value) ? Date.parse(value.includes('GMT') ? value : `${value} GMT`) : NaN;
  return Number.isNaN(until) ? undefined : Math.max(0, until - (Date.parse(serverDate) || Date.now()));
}

export const BROKE_OFF = 'the connection broke off';
export const FAILED_HANDSHAKE = 'the TLS handshake failed';
export const WRONG_CERTIFICATE = 'the TLS certificate is for another host name (have one issued for this name)';
export const UNTRUSTED_CERTIFICATE = 'the TLS certificate is not trusted (see NODE_EXTRA_CA_CERTS)';

const NETWORK_FAULTS: [RegExp, Trouble['kind'], string][] = [
  [/^(DEADLINE|UND_ERR_CONNECT_TIMEOUT|ETIMEDOUT)$/, 'timeout', 'the request timed out (see --timeout)'],
  [/^ECONNREFUSED$/, 'network', 'the connection was refused'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH)/, 'network', BROKE_OFF],
  [/^(ENOTFOUND|EAI_)/, 'network', UNRESOLVED],
  [/^E(HOST|NET)UNREACH$/, 'network', 'there is no route to the host'],
  // undici reports a tunnel that the proxy turns down as an abort.
  [/^UND_ERR_(ABORTED|PRX)/, 'network', 'the proxy refused the connection (see HTTPS_PROXY and NO_PROXY)'],
  [/^UNUSABLE_PROXY$/, 'unusable', 'HTTP_PROXY and HTTPS_PROXY must be http(s) URLs, unless NO_PROXY names the host'],
  [/ALTNAME/, 'unusable', WRONG_CERTIFICATE],
  [/^CERT_HAS_EXPIRED$/, 'unusable', 'the TLS certificate has expired (renew it)'],
  [/^CERT_NOT_YET_VALID$/, 'unusable', "the TLS certificate is not valid yet (check this machine's clock)"],
  [/CERT|SIGNATURE|ISSUER/, 'unusable', UNTRUSTED_CERTIFICATE],
  [/SSL|TLS|^EPROTO$/, 'unusable', FAILED_HANDSHAKE],
  [/^HPE_/, 'unusable', 'the answer is not valid HTTP'],
  [/^UND_ERR_HEADERS_OVERFLOW$/, 'unusable', 'the response headers are too large'],
  [/^BAD_COMPRESSION$/, 'unusable', 'the response could not be unpacked as its Content-Encoding says'],
  [/^PRIVATE_ADDRESS$/, 'unusable', PRIVATE_ADDRESS],
];

/** The code of the error or, since `fetch` wraps what went wrong, of its nearest cause that has one. */
export function networkCodeOf(error: unknown): string {
  for (let inner = error, depth = 0; inner instanceof Error && depth < 4; inner = inner.cause, depth++) {
    const code = codeOf(inner) ?? (inner.name === 'HTTPParserError' ? 'HPE_' : undefined);
    if (code) return code;
  }
  return error instanceof Error ? error.name : 'unknown error';
}

export function diagnoseError(error: unknown): Trouble {
  const code = networkCodeOf(error);
  const known = NETWORK_FAULTS.find(([codes]) => codes.test(code));
  return known ? { kind: known[1], reason: known[2] } : { kind: 'network', reason: `the request failed (${code})` };
}
