import { GOOGLEBOT_HEADERS, type HostRequest } from '../host.js';
import { DOCUMENT_ROOT, type Visit } from './visit.js';

/** One of the addresses that Googlebot crawls from, and its name. */
export const GOOGLEBOT_ADDRESS = '66.249.66.1';
export const GOOGLEBOT_NAME = 'crawl-66-249-66-1.googlebot.com';

/** Headers that a proxy or CDN may add to a request, so that their values are unknown. */
const ADDED_ON_THE_WAY = /ssl|https|proto(col)?$|scheme|forwarded-(host|port)|country|^(cf|cloudfront)-/i;

/** Variables of the server, the connection or the clock. */
const UNKNOWABLE =
  /^(TIME|SERVER_(ADDR|ADMIN|SOFTWARE)|REMOTE_PORT|API_VERSION|IPV6|HTTP2|SSL[:_]|LA-|RESP:|SCRIPT_(USER|GROUP)|CONTENT_TYPE|REQUEST_(STATUS|LOG_ID)|HANDLER|LAST_MODIFIED)/;

const schemeOf = ({ origin }: HostRequest): string => origin.slice(0, origin.indexOf(':'));
const hostOf = ({ origin }: HostRequest): string => origin.slice(origin.indexOf('//') + 2);

/** The headers that a request is known to have, by name in lower case. */
export function headersOf(request: HostRequest): Record<string, string | undefined> {
  // A rule that tests X-Forwarded-Proto was written for a proxy that sends it.
  return { ...GOOGLEBOT_HEADERS, host: hostOf(request), 'x-forwarded-proto': schemeOf(request) };
}

/** Empty for a header that is not sent, and undefined for one that may be. */
export function readHeader(name: string, { exchange }: Visit): string | undefined {
  const headers = headersOf(exchange.request);
  if (Object.hasOwn(headers, name.toLowerCase())) return headers[name.toLowerCase()];
  return ADDED_ON_THE_WAY.test(name) ? undefined : '';
}

export function readEnv(name: string, { env, exchange }: Visit): string | undefined {
  const key = name.toUpperCase();
  if (env.has(key)) return env.get(key);
  if (key === 'HTTPS') return schemeOf(exchange.request) === 'https' ? 'on' : '';
  return /^(GEOIP|MM|SSL)_/.test(key) ? undefined : '';
}

/** The value of `%{name}`. Undefined when the files do not tell it. */
export function readVariable(name: string, visit: Visit): string | undefined {
  const { request } = visit.exchange;
  const key = name.toUpperCase();
  if (/^(HTTP|REQ):/.test(key)) return readHeader(name.slice(name.indexOf(':') + 1), visit);
  if (/^(REQ)?ENV:/.test(key)) return readEnv(name.slice(name.indexOf(':') + 1), visit);
  switch (key) {
    case 'REQUEST_URI':
      return visit.uri;
    case 'REQUEST_FILENAME':
    case 'SCRIPT_FILENAME':
      return visit.filename;
    case 'PATH_INFO':
      return visit.pathInfo;
    case 'QUERY_STRING':
      return visit.query ?? '';
    case 'THE_REQUEST':
      return `GET ${request.path}${request.query} HTTP/1.1`;
    case 'REQUEST_METHOD':
      return 'GET';
    case 'SERVER_PROTOCOL':
      return 'HTTP/1.1';
    case 'REQUEST_SCHEME':
      return schemeOf(request);
    case 'HTTPS':
      return schemeOf(request) === 'https' ? 'on' : 'off';
    case 'SERVER_NAME':
      return hostOf(request).replace(/:\d+$/, '');
    case 'SERVER_PORT':
      return /:(\d+)$/.exec(request.origin)?.[1] ?? (schemeOf(request) === 'https' ? '443' : '80');
    case 'DOCUMENT_ROOT':
    case 'CONTEXT_DOCUMENT_ROOT':
      return DOCUMENT_ROOT;
    case 'IS_SUBREQ':
      return String(visit.isSubrequest);
    case 'REMOTE_ADDR':
    case 'REMOTE_HOST':
    case 'CONN_REMOTE_ADDR':
      return GOOGLEBOT_ADDRESS;
    case 'HTTP_HOST':
    case 'HTTP_ACCEPT':
    case 'HTTP_USER_AGENT':
      return readHeader(key.slice('HTTP_'.length).replace('_', '-'), visit);
    default:
      // Apache takes a name that it does not know for an empty text.
      return UNKNOWABLE.test(key) ? undefined : '';
  }
}
