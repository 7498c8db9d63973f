import { parseTime, type Request } from './log-line.js';

/**
 * The names that nginx, Apache, Caddy, Traefik, Cloudflare and Google Cloud give each field, the best first. They are
 * compared in lower case and without punctuation, at any depth.
 */
const NAMES = {
  time: 'timeiso8601 timelocal timestamp edgestarttimestamp startutc time ts datetime date msec',
  target: 'requesturi clientrequesturi requesturl requestpath request requestline url uri path',
  query: 'args querystring query',
  method: 'method requestmethod clientrequestmethod verb',
  status: 'status statuscode edgeresponsestatus downstreamstatus responsestatus response',
  agent: 'httpuseragent useragent clientrequestuseragent requestuseragent agent ua',
  host: 'httphost clientrequesthost requesthost host vhost servername',
  scheme: 'scheme clientrequestscheme requestscheme',
  address: 'clientip remoteaddr remoteip clienthost remoteaddress remotehost ip client',
  forwardedFor: 'httpxforwardedfor xforwardedfor forwardedfor',
};
const FIELDS = Object.entries(NAMES).map(([field, names]) => [field as Field, names.split(' ')] as const);
const MAX_DEPTH = 4;

type Field = keyof typeof NAMES;
type Paths = Partial<Record<Field, string[]>>;

/** Reads the JSON lines of one file. It finds where the fields are once, and again when a line has them elsewhere. */
export class JsonLogReader {
  #paths: Paths = {};

  parse(line: string): Request | undefined {
    let record: unknown;
    try {
      record = JSON.parse(line);
    } catch {
      return undefined;
    }
    const known = toRequest(record, this.#paths);
    if (known?.agent !== undefined) return known;
    const paths = findPaths(record);
    const request = toRequest(record, paths);
    if (request) this.#paths = { ...this.#paths, ...paths };
    return request;
  }
}

function toRequest(record: unknown, paths: Paths): Request | undefined {
  const read = (field: Field): string | undefined => {
    const value = paths[field]?.reduce(
      (parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key],
      record,
    );
    return toText(value);
  };
  const time = parseTime(read('time') ?? '');
  const status = Number(read('status'));
  const [, verb, path] = /^(?:([A-Z]+) )?(\/\S*|https?:\S+)/.exec(read('target') ?? '') ?? [];
  if (time === undefined || path === undefined || !(status >= 100 && status < 600)) return undefined;
  const query = path.includes('?') ? undefined : read('query')?.replace(/^[?]|^-$/, '');
  return {
    time,
    method: verb ?? read('method') ?? 'GET',
    target: query ? `${path}?${query}` : path,
    status,
    agent: read('agent'),
    host: read('host')?.replace(/^[-_]$/, '') || undefined,
    scheme: read('scheme'),
    address: read('address'),
    forwardedFor: read('forwardedFor'),
  };
}

/** Caddy gives each header as a list. */
function toText(value: unknown): string | undefined {
  const one: unknown = Array.isArray(value) ? value[0] : value;
  return typeof one === 'string' || typeof one === 'number' ? String(one) : undefined;
}

function findPaths(record: unknown): Paths {
  const leaves = new Map<string, string[]>();
  const visit = (value: unknown, path: string[]): void => {
    const name = (path.at(-1) ?? '').toLowerCase().replace(/[^a-z\d]/g, '');
    if (toText(value) !== undefined) leaves.set(name, leaves.get(name) ?? path);
    else if (typeof value === 'object' && value !== null && path.length < MAX_DEPTH && name !== 'respheaders') {
      for (const [key, child] of Object.entries(value)) visit(child, [...path, key]);
    }
  };
  visit(record, []);
  const paths: Paths = {};
  for (const [field, names] of FIELDS) {
    const path = leaves.get(names.find((name) => leaves.has(name)) ?? '?');
    if (path) paths[field] = path;
  }
  return paths;
}
