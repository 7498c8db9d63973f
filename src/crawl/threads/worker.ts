import { serveTasks } from '../../workers/handler.js';
import { createPageReader, type ReaderSettings } from '../page-reader.js';
import { type PageBatch, readBatch } from './page-batch.js';

serveTasks((settings: ReaderSettings) => {
  const read = createPageReader(settings);
  return (batch: PageBatch) => readBatch(batch, read);
});
