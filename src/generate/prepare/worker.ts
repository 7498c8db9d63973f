import type { RecordBatch } from '../../records/batch.js';
import { serveTasks } from '../../workers/handler.js';
import type { GenerateSettings } from '../settings.js';
import { Preparer } from './preparer.js';

serveTasks((settings: GenerateSettings) => {
  const preparer = new Preparer(settings);
  return (batch: RecordBatch) => preparer.prepare(batch);
});
