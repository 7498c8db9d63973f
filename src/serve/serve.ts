import { once } from 'node:events';
import { statSync } from 'node:fs';
import { type FileHandle, open, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { folderNameOf } from '../generate/suite-location.js';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { DEFAULTS } from '../options/definitions.js';
import type { ServeOptions } from '../options/types.js';

const CONTENT_TYPES = new Map([
  ['.xml', 'application/xml; charset=utf-8'],
  ['.gz', 'application/gzip'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.json', 'application/json'],
  ['.xsl', 'application/xml; charset=utf-8'],
  ['.html', 'text/html; charset=utf-8'],
]);

export interface SitemapServer {
  url: string;
  close(): Promise<void>;
}

interface Roots {
  /** For a request that names no instance. */
  fallback: string;
  instances: Map<string, string>;
}

/** Serves a folder, and others by `?instance=`. Without a folder, the first instance answers in its place. */
export async function serve(
  folder: string | undefined,
  { port = DEFAULTS.port, host = DEFAULTS.host, instance = {} }: ServeOptions = {},
): Promise<SitemapServer> {
  const instances = new Map(Object.entries(instance));
  const fallback = folder ?? [...instances.values()][0];
  if (fallback === undefined) throw new UsageError('Name the folder to serve, or give --instance <name>=<dir>.');
  for (const path of [fallback, ...instances.values()]) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`${path} is not a folder. Run "sitemapctl generate" first.`);
  }
  const server = createServer((request, response) => {
    answer(request, response, { fallback, instances }).catch(() =>
      response.headersSent ? response.destroy() : refuse(response, 500, 'The file cannot be read.'),
    );
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const problem = codeOf(error) === 'EADDRINUSE' ? 'the port is in use' : messageOf(error);
    throw new UsageError(`Cannot listen on ${host}:${port}: ${problem}. Try another --port or --host.`);
  }
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', allow: 'GET, HEAD' }).end(`${text}\n`);
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  { fallback, instances }: Roots,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    refuse(response, 405, 'Only GET and HEAD are allowed.');
    return;
  }
  const url = URL.parse(`http://server${request.url ?? ''}`);
  const name = instances.size > 0 ? (url?.searchParams.get('instance') ?? undefined) : undefined;
  const root = name === undefined ? fallback : instances.get(name);
  if (root === undefined) {
    refuse(response, 404, 'There is no such instance.');
    return;
  }
  const path = url && (await findFile(root, url.pathname, request.headers.host));
  if (!path) {
    refuse(response, 404, 'Not found.');
    return;
  }
  // Open first, so that the headers and the body are of one file even if a run replaces it now.
  const file = await open(path);
  try {
    await send(request, response, file, path, root === fallback ? undefined : name);
  } finally {
    await file.close();
  }
}

/** A suite of several sites is served by the `Host` header. Hidden files and links out of the folder are not served. */
async function findFile(root: string, pathname: string, host = ''): Promise<string | undefined> {
  for (const site of new Set([folderNameOf(host), host.replace(/:\d+$/, ''), ''])) {
    try {
      const relative = `${site}/${decodeURIComponent(pathname.replace(/\/$/, '/index.html'))}`;
      if (/(^|[/\\])\./.test(relative)) continue;
      const path = join(root, relative);
      if ((await realpath(path)).startsWith(join(await realpath(root), sep)) && (await stat(path)).isFile())
        return path;
    } catch {
      // There is no such file, or the path cannot be one.
    }
  }
  return undefined;
}

async function send(
  request: IncomingMessage,
  response: ServerResponse,
  file: FileHandle,
  path: string,
  instance: string | undefined,
): Promise<void> {
  const { size, mtime, mtimeNs } = await file.stat({ bigint: true });
  const etag = `"${size.toString(36)}-${mtimeNs.toString(36)}"`;
  response
    .setHeader('etag', etag)
    .setHeader('last-modified', mtime.toUTCString())
    .setHeader('cache-control', 'no-cache');
  if (isFresh(request, etag, mtime)) return void response.writeHead(304).end();

  response.setHeader('content-type', CONTENT_TYPES.get(extname(path).toLowerCase()) ?? 'application/octet-stream');
  response.setHeader('x-content-type-options', 'nosniff');
  if (instance !== undefined && /^sitemaps?(-index-\d+)?\.xml$/.test(basename(path))) {
    // An index must lead to the children of its own instance.
    const query = new URLSearchParams({ instance }).toString();
    const body = (await file.readFile('utf8')).replace(/(<sitemap>\s*<loc>[^<]*)/g, `$1?${query}`);
    return void response.setHeader('content-length', Buffer.byteLength(body)).end(body);
  }
  response.setHeader('content-length', String(size));
  if (request.method === 'HEAD') response.end();
  else await pipeline(file.createReadStream(), response);
}

function isFresh({ headers }: IncomingMessage, etag: string, modified: Date): boolean {
  const tags = headers['if-none-match']?.split(',').map((tag) => tag.trim().replace(/^W\//, ''));
  if (tags) return tags.includes(etag) || tags.includes('*');
  return Date.parse(headers['if-modified-since'] ?? '') >= Date.parse(modified.toUTCString());
}
