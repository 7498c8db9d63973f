import type { FullVisit, PageReader, PageTask } from '../page-reader.js';

/** Some pages on their way to a thread. */
export interface PageBatch {
  /** The tasks, but for the parts below. Text crosses more quickly than objects do. */
  json: string;
  bodies: Uint8Array[];
  /** Most pages share theirs, and an object that a message repeats is copied once. */
  errorPages: PageTask['errorPages'][];
}

export function packBatch(tasks: readonly PageTask[]): PageBatch {
  return {
    json: JSON.stringify(tasks.map(({ served, facts }) => ({ served: { ...served, body: undefined }, facts }))),
    bodies: tasks.map(({ served }) => served.body),
    errorPages: tasks.map(({ errorPages }) => errorPages),
  };
}

/** Gives the visits as JSON. */
export function readBatch({ json, bodies, errorPages }: PageBatch, read: PageReader): string {
  const visits = (JSON.parse(json) as PageTask[]).map(({ served, facts }, at): FullVisit => {
    // A Buffer arrives as a bare Uint8Array.
    const { buffer, byteOffset, length } = bodies[at] ?? new Uint8Array();
    served.body = Buffer.from(buffer, byteOffset, length);
    return read({ served, facts, errorPages: errorPages[at] });
  });
  return JSON.stringify(visits);
}
