import { isLive } from '../../model/page.js';
import { readAppearance } from '../../parse/html/appearance.js';
import { readPage, type Served } from '../../parse/html/page.js';
import { serveTasks } from '../../workers/handler.js';
import type { Reading, ReadingOptions } from './page-threads.js';

function read(served: Served, options: ReadingOptions): Reading {
  // A Buffer arrives as a bare Uint8Array.
  const { buffer, byteOffset, length } = served.body;
  const body = Buffer.from(buffer, byteOffset, length);
  const { page, html } = readPage({ ...served, body }, options);
  return page.html && isLive(page) ? { page, appearance: readAppearance(page, html, body, options) } : { page };
}

serveTasks((options: ReadingOptions) => (batch: Served[]) => batch.map((served) => read(served, options)));
