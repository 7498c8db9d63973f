import { parseTime, type Request } from './log-line.js';

/**
 * The names that nginx, Apache, Caddy, Traefik, Cloudflare, Vercel and Google Cloud give each field, the best first.
 * They are compared in lower case and without punctuation, at any depth.
 */
const NAMES = {
  time: 'timeiso8601 timelocal timestamp edgestarttimestamp startutc time ts datetime date msec',
  target: 'requesturi clientrequesturi requesturl requestpath request requestline url uri path',
  query: 'args querystring query',
  method: 'method requestmethod clientrequestmethod verb',
  status: 'status statuscode edgeresponsestatus downstreamstatus responsestatus response',
  agent: 'httpuseragent useragent clientrequestuseragent requestuseragent agent ua',
  host: 'httphost clientrequesthost requesthost host vhost servername',
  scheme: 'httpxforwardedproto xforwardedproto clientrequestscheme requestscheme scheme',
  address: 'clientip remoteaddr remoteip clienthost remoteaddress remotehost ip client',
  forwardedFor: 'httpxforwardedfor xforwardedfor forwardedfor',
};
const FIELDS = Object.entries(NAMES).map(([field, names]) => [field as Field, names.split(' ')] as const);
const MAX_DEPTH = 4;
/** Vercel logs several lines for one request. They come close together, so only this many ids are remembered. */
const REMEMBERED_REQUESTS = 10_000;

type Field = keyof typeof NAMES;
type Paths = Partial<Record<Field, string[]>>;
type Entry = Partial<Record<string, unknown>>;

/** Reads the JSON lines of one file. It finds where the fields are once, and again when a line has them elsewhere. */
export class JsonLogReader {
  #paths: Paths = {};
  readonly #seen = new Set<string>();

  /** One result for each entry of the line, which may be a batch of them. Undefined stands for one that is no request. */
  parse(line: string): (Request | undefined)[] {
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return [undefined];
    }
    return [value].flat().map((entry) => (isEntry(entry) ? this.#readEntry(entry) : undefined));
  }

  #readEntry(entry: Entry): Request | undefined {
    if (isEntry(entry.proxy)) return this.#readVercel(entry, entry.proxy);
    const request = this.#readFields(entry);
    // Caddy names no scheme, and describes the connection's TLS if it had any.
    if (request && entry.resp_headers && isEntry(entry.request))
      request.scheme ??= entry.request.tls ? 'https' : 'http';
    return request;
  }

  /** The outer fields are the function's: its route, and the deployment's host. Each line that it prints is an entry. */
  #readVercel({ requestId, timestamp, statusCode }: Entry, proxy: Entry): Request | undefined {
    // A page that is rebuilt in the background has the status -1.
    const isRebuild = proxy.statusCode === -1;
    const request = this.#readFields({ timestamp, statusCode, ...proxy, ...(isRebuild && { statusCode: 200 }) });
    if (!request) return undefined;
    const key = typeof requestId === 'string' ? `${requestId} ${String(proxy.statusCode ?? statusCode)}` : undefined;
    request.isExtra = isRebuild || (key !== undefined && this.#seen.has(key));
    if (this.#seen.size >= REMEMBERED_REQUESTS) this.#seen.clear();
    if (key !== undefined) this.#seen.add(key);
    return request;
  }

  #readFields(record: Entry): Request | undefined {
    const known = toRequest(record, this.#paths);
    if (known?.agent !== undefined) return known;
    const paths = findPaths(record);
    const request = toRequest(record, paths);
    if (request) this.#paths = { ...this.#paths, ...paths };
    return request;
  }
}

function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null;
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
    scheme: /^https?\b/.exec(read('scheme')?.toLowerCase() ?? '')?.[0],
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
    else if (isEntry(value) && path.length < MAX_DEPTH && name !== 'respheaders') {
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
