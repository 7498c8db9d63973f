import { isUtf8 } from 'node:buffer';
import type { RunCheckId } from '../checks/registry.js';
import { Counter } from '../model/counter.js';
import type { DateOrder } from '../model/lenient-date.js';
import { cutIntoBatches } from '../parse/batches.js';
import type { Fault } from '../parse/fault.js';
import type { Head } from '../parse/head.js';
import { Locator } from '../parse/position.js';
import { readUnvalidated } from '../parse/read-batch.js';
import { ShapesByRoot } from '../parse/xml/shapes.js';
import { Unpacked } from '../parse/unpack.js';
import { FileDates } from './dates.js';
import { applyEdits, type Edit } from './edits.js';
import { inlineNamespaceEdits, orderEdits, rootEdits, syntaxEdits } from './markup.js';
import { type DateRepair, valueEdits } from './values.js';

/** One repair can uncover another: an entity becomes a letter, which a URL must then encode. */
const MAX_PASSES = 8;

export interface Repaired {
  bytes: Buffer;
  /** By check. */
  repairs: Record<string, number>;
}

/** Whether the user wants this check's faults mended, on this URL. */
type IsCheckOn = (check: RunCheckId, url: string | undefined) => boolean;

export interface RepairSettings {
  isOn: IsCheckOn;
  dateOrder: DateOrder;
}

/** Undefined when there is nothing that can safely be repaired. All other bytes stay as they are. */
export async function repair(
  original: Buffer,
  name: string,
  { isOn, dateOrder }: RepairSettings,
): Promise<Repaired | undefined> {
  // Decoding and encoding again would change the bytes that are not UTF-8.
  if (!isUtf8(original)) return undefined;
  const repairs = new Counter();
  const dates = new FileDates(dateOrder);
  let bytes = original;
  let entries: number | undefined;
  for (let passes = 0; passes < MAX_PASSES; passes++) {
    const pass = await repairOnce(bytes, name, isOn, dates);
    if (!pass || pass.entries < (entries ??= pass.entries)) return undefined;
    if (dates.turnToMonthFirst()) continue;
    if (pass.made.length === 0) return bytes === original ? undefined : { bytes, repairs: Object.fromEntries(repairs) };
    for (const check of pass.made) repairs.add(check);
    bytes = pass.bytes;
  }
  return undefined;
}

async function repairOnce(
  bytes: Buffer,
  name: string,
  isOn: IsCheckOn,
  dates: FileDates,
): Promise<{ bytes: Buffer; made: string[]; entries: number } | undefined> {
  const parts: { text: string; edits: Edit[] }[] = [];
  const onceFaults: Fault[] = [];
  let head: Head | undefined;
  let count = 0;
  const shapes = new ShapesByRoot();
  for await (const batch of cutIntoBatches(new Unpacked([bytes], Infinity), name)) {
    if ('check' in batch) return undefined;
    ({ head } = batch);
    const { text, entries, faults, xml } = await readUnvalidated(batch, shapes);
    count += entries.length;
    onceFaults.push(...faults.filter(({ once }) => once !== undefined));
    const edits = [...syntaxEdits(text, faults)].filter(({ check }) => isOn(check, undefined));
    const hasNearMiss = faults.some(({ check }) => check === 'xml/namespace');
    const findPlace = (offset: number): string => `${name}:${new Locator(text, batch.start).locate(offset).line}`;
    for (const entry of xml || head.kind === 'text' ? entries : []) {
      const repairDate: DateRepair = (date, check) =>
        dates.repair(
          date.text,
          () => isOn(check, entry.loc?.text),
          () => findPlace(date.start),
        );
      const own = [...valueEdits(text, entry, xml !== undefined, repairDate)];
      if (xml)
        own.push(...orderEdits(text, entry.element), ...(hasNearMiss ? inlineNamespaceEdits(text, entry.element) : []));
      edits.push(...own.filter(({ check }) => isOn(check, entry.loc?.text)));
    }
    parts.push({ text, edits });
  }

  const [first] = parts;
  // Repairs write UTF-8, which would be misread in a file that declares another encoding.
  if (onceFaults.some(({ check }) => check === 'file/encoding')) return undefined;
  if (first && head && head.kind !== 'text') {
    first.edits.push(...[...rootEdits(first.text, head, onceFaults)].filter(({ check }) => isOn(check, undefined)));
  }
  const applied = parts.map(({ text, edits }) => applyEdits(text, edits));
  const bom = bytes.toString('utf8', 0, 3) === '\ufeff' ? '\ufeff' : '';
  return {
    bytes: Buffer.from(bom + applied.map(({ text }) => text).join('')),
    made: applied.flatMap(({ made }) => made.map(({ check }) => check)),
    entries: count,
  };
}
