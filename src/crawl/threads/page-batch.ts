import type { Page } from '../../model/page.js';
import type { Appearance } from '../../parse/html/appearance.js';
import { PAGE_HEADERS, type Served } from '../../parse/html/page.js';

/** Something for each of a few pages, on its way to a thread or back. */
export interface PageBatch {
  /** The items without their bodies. Text crosses more quickly than objects do. */
  json: string;
  bodies: (Uint8Array | undefined)[];
}

/** What a thread is given of a response, besides its body. */
export interface PageTask extends Omit<Served, 'body' | 'path'> {
  /** The body is to come back if the page's `titleWords` are among these. Without the list, it always is. */
  titlesToKeep: readonly string[] | undefined;
}

/** What a thread makes of a response. */
export interface Reading {
  page: Page;
  /** Given for a live HTML page. */
  appearance?: Appearance;
}

export function toTask(served: Served, titlesToKeep: PageTask['titlesToKeep']): PageTask {
  const { url, status, truncated, location } = served;
  const headers: Served['headers'] = {};
  for (const name of PAGE_HEADERS) headers[name] = served.headers[name];
  return { url, status, headers, truncated, location, titlesToKeep };
}

/** The memory that can be handed over instead of copied. A small body may lie in Node's pool, which others use too. */
export function listOwnMemory({ bodies }: PageBatch): ArrayBuffer[] {
  const memory: ArrayBuffer[] = [];
  for (const body of bodies) if (body && body.length >= Buffer.poolSize / 2) memory.push(body.buffer as ArrayBuffer);
  return memory;
}

/** A Buffer arrives as a bare Uint8Array. */
export function bodyAt({ bodies }: PageBatch, at: number): Buffer | undefined {
  const bytes = bodies[at];
  return bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
