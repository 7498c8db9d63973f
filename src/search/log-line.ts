import { parseLenientDate } from '../model/lenient-date.js';

/** One line of an access log. It is dropped once it is counted, so no visitor's address is kept. */
export interface Request {
  /** Epoch milliseconds. */
  time: number;
  method: string;
  /** A path with its query, or a whole URL. */
  target: string;
  status: number;
  /** Undefined in a format that has none. */
  agent: string | undefined;
  /** With its port, if the log has that. */
  host?: string;
  scheme?: string;
  address?: string;
  forwardedFor?: string;
  /** An earlier line was about the same request, or no visitor made it. */
  isExtra?: boolean;
  /** The text around the usual fields of the combined format, for `locate`. */
  before?: string;
  after?: string;
}

const QUOTED = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
const COMBINED = new RegExp(
  String.raw`^([^["]*)\[(\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d [+-]\d{4}|\d{4}-[^\]]{10,30})\] (?:"?([\w.:-]+)"? )?` +
    String.raw`"([A-Z]+) ([^ ]+)(?: HTTP/[\d.]+)?" (\d{3}) \S+(?: ${QUOTED} ${QUOTED})?(.*)`,
);
const LOG_TIME = /^(\d\d)\/(\w{3})\/(\d{4}):(\d\d:\d\d:\d\d) ([+-]\d{4})$/;
const HOST = /^(?:(https?):\/\/)?((?:[a-z\d-]+\.)+[a-z][a-z\d-]+(?::\d+)?)$/i;
/** A field after the usual ones, which may have a key, as in `host="www.shop.example"`. */
const EXTRA_FIELD = /(?:(\w+)=)?(?:"([^"]*)"|([^\s"]+))/g;
const UPSTREAM_KEY = /^u[a-z]?$|upstream|backend|proxy|refer/i;
/** Traefik adds a counter, its router, the backend and the time taken, and never the host. */
const TRAEFIK_FIELDS = /^ \d+ (?:"[^"]*"|-) (?:"[^"]*"|-) \d+ms$/;
const ADDRESS = /^(?:\d+(?:\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i;

/** The combined format of Apache and nginx. `locate` tells where the request went and came from. */
export function parseCombined(line: string): Request | undefined {
  const match = COMBINED.exec(line);
  if (!match) return undefined;
  const [, before = '', when = '', host, method = '', target = '', status, , agent, after = ''] = match;
  const time = parseTime(when);
  return time === undefined ? undefined : { time, method, target, status: Number(status), agent, host, before, after };
}

/**
 * Fills in the host and the addresses, which formats put before the usual fields or after them. It is apart from the
 * parsing because few lines need it.
 */
export function locate(request: Request): void {
  const { before, after = '' } = request;
  if (before === undefined) return;
  const [first = '', second, , fourth] = before.trimEnd().split(' ', 4);
  // The usual three are the address, an identity and a user. A fourth before them is the host.
  const hasHost = fourth !== undefined && second !== '-' && !first.endsWith(',');
  const names = [request.host, hasHost ? first : undefined];
  request.address = hasHost ? second : first.replace(',', '');
  request.host = undefined;
  for (const [, key = '', quoted, bare = ''] of after.replace(TRAEFIK_FIELDS, '').matchAll(EXTRA_FIELD)) {
    const field = quoted ?? bare;
    if (UPSTREAM_KEY.test(key)) continue;
    if (field === 'http' || field === 'https') request.scheme ??= field;
    else if (ADDRESS.test(field.split(',', 1)[0] ?? '')) request.forwardedFor ??= field;
    else names.push(field);
  }
  for (const name of names) {
    const match = name === undefined ? null : HOST.exec(name);
    if (!match) continue;
    [request.scheme, request.host] = [match[1] ?? request.scheme, match[2]];
    return;
  }
}

/** Lines come in order, so most share their minute with the one before. */
let lastMinute = { start: '', zone: '', time: 0 };

/** The time of a log line: as Apache writes it, in ISO form, or as Unix time in any unit. */
export function parseTime(value: string): number | undefined {
  if (/^\d{10,19}(\.\d+)?$/.test(value)) {
    let time = Number(value) * 1000;
    while (time > 1e13 && Number.isFinite(time)) time /= 1000;
    return time > 1e11 && time <= 1e13 ? Math.round(time) : undefined;
  }
  const isIso = value[4] === '-';
  const secondsAt = isIso ? 17 : 18;
  const seconds = Number(value.slice(secondsAt, secondsAt + 2));
  const zone = value.slice(secondsAt + 2).replace(/^[.,]\d+/, '');
  if (!lastMinute.start || !value.startsWith(lastMinute.start) || zone !== lastMinute.zone) {
    const start = value.slice(0, secondsAt);
    const text = `${start}00${zone || 'Z'}`.replace(LOG_TIME, '$1 $2 $3 $4 $5');
    const time = start.endsWith(':') ? parseLenientDate(text)?.start : undefined;
    if (time === undefined) return undefined;
    lastMinute = { start, zone, time };
  }
  return seconds <= 60 ? lastMinute.time + seconds * 1000 : undefined;
}
