import { isLive } from '../../model/page.js';
import { readAppearance } from '../../parse/html/appearance.js';
import { readPage } from '../../parse/html/page.js';
import { serveTasks } from '../../workers/handler.js';
import { titleWords } from '../same-page.js';
import { bodyAt, listOwnMemory, type PageBatch, type PageTask, type Reading } from './page-batch.js';
import type { ReadingOptions } from './page-threads.js';

function readBatch(batch: PageBatch, options: ReadingOptions): PageBatch {
  const bodies: PageBatch['bodies'] = [];
  const readings = (JSON.parse(batch.json) as PageTask[]).map((task, at): Reading => {
    const body = bodyAt(batch, at) ?? Buffer.alloc(0);
    const { page, html } = readPage({ body, ...task }, options);
    bodies.push((task.titlesToKeep?.includes(titleWords(page.title)) ?? true) ? body : undefined);
    return page.html && isLive(page) ? { page, appearance: readAppearance(page, html, body, options) } : { page };
  });
  return { json: JSON.stringify(readings), bodies };
}

serveTasks((options: ReadingOptions) => (batch: PageBatch) => readBatch(batch, options), listOwnMemory);
