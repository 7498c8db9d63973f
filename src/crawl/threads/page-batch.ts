import { PAGE_HEADERS, type Served } from '../../parse/html/page.js';

/** Responses on their way to a thread. Cloning them whole took longer than parsing their heads. */
export interface PageBatch {
  /** `Described[]` as JSON, which crosses more quickly than objects do. */
  json: string;
  /** End to end, to be handed over. */
  bodies: ArrayBuffer;
}

type Described = Omit<Served, 'body' | 'path'> & { length: number };

export function packPages(responses: readonly Served[]): PageBatch {
  // Not `Buffer.concat`, whose memory may be shared with other buffers.
  const bodies = Buffer.allocUnsafeSlow(responses.reduce((sum, { body }) => sum + body.length, 0));
  let at = 0;
  const described = responses.map(({ url, status, headers: all, body, truncated, location }): Described => {
    at += body.copy(bodies, at);
    const headers: Served['headers'] = {};
    for (const name of PAGE_HEADERS) headers[name] = all[name];
    return { url, status, headers, truncated, location, length: body.length };
  });
  return { json: JSON.stringify(described), bodies: bodies.buffer };
}

export function unpackPages({ json, bodies }: PageBatch): Served[] {
  let at = 0;
  return (JSON.parse(json) as Described[]).map(({ url, status, headers, truncated, location, length }) => {
    const body = Buffer.from(bodies, at, length);
    at += length;
    return { url, status, headers, body, truncated, location };
  });
}
