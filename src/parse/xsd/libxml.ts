import { UsageError } from '../../model/errors.js';
import { capitalize } from '../../model/wording.js';
import { hasCrowdedTag, squeezeBlanks } from '../xml/syntax.js';
import type { XmlDocument, XsdEngine } from './engine.js';
import { loadNativeEngine } from './native.js';
import { loadWasmEngine } from './wasm.js';

/** Namespace slips, which the reader reports in better words. */
const TOLERATED = /^Namespace prefix \S+ .*is not defined|is not a valid URI|^xmlns:\S+ Empty XML namespace/;

export class Libxml {
  /** The last well-formed document. The start of every file is checked, and a site's files mostly start alike. */
  #lastSound: string | undefined;

  constructor(readonly engine: XsdEngine) {}

  /** Undefined if libxml2 reports any error. */
  parse(xml: string): XmlDocument | undefined {
    if (hasCrowdedTag(xml)) return undefined;
    const parsed = this.engine.parse(xml);
    return Array.isArray(parsed) ? undefined : parsed;
  }

  /** The first reason why a document is not well-formed. */
  problemIn(xml: string): { message: string; offset: number } | undefined {
    if (xml === this.#lastSound) return undefined;
    if (hasCrowdedTag(xml)) return { message: 'A tag has too many attributes to read.', offset: 0 };
    const parsed = this.engine.parse(xml.length > 1e6 ? squeezeBlanks(xml) : xml);
    if (!Array.isArray(parsed)) {
      parsed.dispose();
      this.#lastSound = xml;
      return undefined;
    }
    const first = parsed.find(({ message }) => !TOLERATED.test(message));
    if (!first) return undefined;
    const lineStart = xml.split('\n', first.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const [sentence = ''] = first.message.split('\n');
    return {
      message: `${capitalize(sentence.slice(0, 200).replace(/[\s!.]+$/, ''))}.`,
      offset: lineStart + Math.max(0, first.column - 1),
    };
  }
}

let loaded: Promise<Libxml> | undefined;

export function loadLibxml(): Promise<Libxml> {
  return (loaded ??= loadEngine(process.env.SITEMAPCTL_XSD_ENGINE).then((engine) => new Libxml(engine)));
}

/** The native addon where it is installed, else WebAssembly. `wanted` forces one. */
export async function loadEngine(wanted: string | undefined): Promise<XsdEngine> {
  if (wanted && wanted !== 'native' && wanted !== 'wasm') {
    throw new UsageError(`SITEMAPCTL_XSD_ENGINE is "${wanted}". Set it to native or wasm, or unset it.`);
  }
  if (wanted !== 'wasm') {
    const native = loadNativeEngine();
    if (native) return native;
    if (wanted) {
      throw new UsageError('SITEMAPCTL_XSD_ENGINE is native, but libxmljs2 cannot be loaded. Unset it to use wasm.');
    }
  }
  return loadWasmEngine();
}
