import { isLive } from '../../model/page.js';
import { readAppearance } from '../../parse/html/appearance.js';
import { readPage, type Served } from '../../parse/html/page.js';
import { serveTasks } from '../../workers/handler.js';
import { type PageBatch, unpackPages } from './page-batch.js';
import type { Reading, ReadingOptions } from './page-threads.js';

function read(served: Served, options: ReadingOptions): Reading {
  const { page, html } = readPage(served, options);
  return page.html && isLive(page) ? { page, appearance: readAppearance(page, html, served.body, options) } : { page };
}

serveTasks(
  (options: ReadingOptions) => (batch: PageBatch) =>
    JSON.stringify(unpackPages(batch).map((served) => read(served, options))),
);
