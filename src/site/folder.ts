import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { codeOf } from '../model/errors.js';
import { resolveAddress } from '../model/url.js';
import type { Answer, SiteResponse } from './answer.js';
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

/** Turns what a host decides into a response, with the start of the file. */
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
        ? { body: Buffer.alloc(0), truncated: false }
        : { path: file, ...readStart(file, maxBytes) }),
    };
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return { kind: 'unchecked', code: 'unreadable', reason: `the file could not be read (${codeOf(error) ?? ''})` };
  }
}

export function readStart(file: string, maxBytes: number): Pick<SiteResponse, 'body' | 'truncated'> {
  const { size } = statSync(file);
  const body = Buffer.allocUnsafe(Math.min(size, maxBytes));
  const descriptor = openSync(file, 'r');
  try {
    return { body: body.subarray(0, readSync(descriptor, body)), truncated: size > maxBytes };
  } finally {
    closeSync(descriptor);
  }
}
