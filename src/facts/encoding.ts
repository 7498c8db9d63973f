import { decodeBuffer } from 'encoding-sniffer';
import { headerValues, type Served } from '../model/served.js';

/** Browsers look no further for a page's declaration. */
const DECLARED_WITHIN = 1024;
const UTF16_START = /^(?:[\xfe\xff]|<?\0)/;
const OTHER_LABEL = /(?:charset|encoding)(?!=["']?utf-8)/i;
const UTF8 = new TextDecoder();

export function decodeHtml(served: Served): string {
  if (isPlainlyUtf8(served)) return UTF8.decode(served.body);
  const transportLayerEncodingLabel = /charset=["']?([\w-]+)/i.exec(headerValues(served, 'content-type')[0] ?? '')?.[1];
  return decodeBuffer(served.body, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
}

/** Whether nothing hints at another encoding. Working the encoding out takes longer than decoding most pages. */
export function isPlainlyUtf8(served: Served): boolean {
  const start = served.body.toString('latin1', 0, DECLARED_WITHIN);
  return !UTF16_START.test(start) && !OTHER_LABEL.test(`${headerValues(served, 'content-type')[0] ?? ''} ${start}`);
}
