import { serveTasks } from '../../workers/handler.js';
import { createPageReader, type PageTask, type ReaderSettings } from '../page-reader.js';

serveTasks((settings: ReaderSettings) => {
  const read = createPageReader(settings);
  return (tasks: PageTask[]) =>
    tasks.map((task) => {
      // A Buffer arrives as a bare Uint8Array.
      const { buffer, byteOffset, length } = task.served.body;
      task.served.body = Buffer.from(buffer, byteOffset, length);
      return read(task);
    });
});
