import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { codeOf } from '../model/errors.js';
import type { Served } from '../model/served.js';
import { resolveAddress } from '../model/url.js';
import type { Answer, NoResponse, SiteResponse } from './answer.js';
import type { HostAnswer } from './hosting/host.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.xhtml': 'application/xhtml+xml',
  '.xml': 'application/xml',
  '.txt': 'text/plain',
  '.gz': 'application/gzip',
  '.pdf': 'application/pdf',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

const NO_BODY = Buffer.alloc(0);

/** Turns what a host decides into a response, with the start of the file. For 0 bytes, the file is not opened. */
export function respond(
  url: string,
  maxBytes: number,
  decide: () => HostAnswer & Pick<SiteResponse, 'hosted'>,
): Answer {
  try {
    const answer = decide();
    if ('unchecked' in answer)
      return { kind: 'unchecked', code: answer.code ?? 'needs-server', reason: answer.unchecked };
    const { status, file, location, hosted } = answer;
    const headers: SiteResponse['headers'] = {
      ...(file !== undefined && { 'content-type': TYPES[extname(file).toLowerCase()] }),
      // Readers of headers expect their bytes as Latin-1, the way that HTTP delivers them.
      ...Object.fromEntries(
        answer.headers?.map(({ name, value }) => [name, Buffer.from(value).toString('latin1')]) ?? [],
      ),
    };
    return {
      kind: 'response',
      url,
      status,
      headers,
      redirects: [],
      inFolder: true,
      ...(hosted && { hosted }),
      ...(location !== undefined && { location: resolveAddress(location, url)?.href }),
      ...(file === undefined
        ? { body: NO_BODY, truncated: false }
        : { path: file, ...(maxBytes === 0 ? { body: NO_BODY, truncated: true } : readStart(file, maxBytes)) }),
    };
  } catch (error) {
    return explainUnreadable(error);
  }
}

/**
 * Makes a function that reads the body of a response that was made without one. All bodies share one buffer, so each is
 * valid only until the next call. A new buffer for each would cost more than the reading.
 */
export function createBodyReader(maxBytes: number): (served: Served) => Served | NoResponse {
  let buffer: Buffer | undefined;
  return (served) => {
    if (served.path === undefined) return served;
    try {
      const read = readInto((buffer ??= Buffer.allocUnsafe(maxBytes + 1)), served.path);
      return { ...served, body: read.subarray(0, maxBytes), truncated: read.length > maxBytes };
    } catch (error) {
      return explainUnreadable(error);
    }
  };
}

export function readStart(file: string, maxBytes: number): Pick<SiteResponse, 'body' | 'truncated'> {
  const { size } = statSync(file);
  return { body: readInto(Buffer.allocUnsafe(Math.min(size, maxBytes)), file), truncated: size > maxBytes };
}

function readInto(buffer: Buffer, file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    return buffer.subarray(0, readSync(descriptor, buffer));
  } finally {
    closeSync(descriptor);
  }
}

function explainUnreadable(error: unknown): NoResponse {
  const code = codeOf(error);
  if (code === undefined) throw error;
  return { kind: 'unchecked', code: 'unreadable', reason: `the file could not be read (${code})` };
}
