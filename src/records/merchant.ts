import { UsageError } from '../model/errors.js';
import { isObject } from '../model/fields.js';
import { withoutTracking } from '../model/tracking.js';
import { quote } from '../model/wording.js';
import { describePlace, type Item, splitBatch } from './batch.js';
import { FieldNames } from './field-names.js';
import { sharedName } from './plain-name.js';
import type { Input } from './input.js';
import { readRecords } from './read-records.js';
import { walkXml, type XmlVisitor } from './xml.js';

/** A product's attributes by plain name. */
type Product = Map<string, string[]>;

/** Reads a Google Merchant product feed: RSS, Atom or a table. */
export function readMerchant(input: Input): AsyncGenerator<Item[]> {
  return /^\s*</.test(input.head.toString('utf8', 0, 1000)) ? readFeed(input) : readTable(input);
}

async function* readTable(input: Input): AsyncGenerator<Item[]> {
  for await (const batch of readRecords(input, new FieldNames())) {
    yield splitBatch(batch).map((item) => {
      // No header was found, so the file was read as a list of URLs.
      if (typeof item.value === 'string' && !/^(https?:\/)?\//i.test(item.value)) throw noHeaderError(input.name, item);
      if (!isObject(item.value)) return item;
      const product: Product = new Map();
      for (const [name, cell] of Object.entries(item.value)) addAttribute(product, name, String(cell));
      const stopsInLink = item.unended === 'canonical';
      return { ...item, ...toItem(product), ...(stopsInLink && { unended: 'url' }) };
    });
  }
}

function noHeaderError(name: string, { line }: Item): UsageError {
  return new UsageError(
    `${describePlace({ file: name, line })}: this is no URL, and no header names a column "link". Separate the columns with tabs, pipes, tildes or commas.`,
  );
}

function readFeed(input: Input): AsyncGenerator<Item[]> {
  const items: Item[] = [];
  let product: Product = new Map();
  let firstLine = 1;
  const isProduct = (name?: string): boolean => name === 'item' || name === 'entry';
  const visitor: XmlVisitor = {
    open(path, { href, rel = 'alternate' }, line) {
      if (path.length === 1 && !['rss', 'feed', 'RDF'].includes(path[0] ?? '')) {
        throw new UsageError(`${input.name} is not a Merchant feed: its root is <${path[0] ?? ''}>. Check --from.`);
      }
      if (isProduct(path.at(-1))) [product, firstLine] = [new Map<string, string[]>(), line];
      else if (path.at(-1) === 'link' && href && rel === 'alternate') addAttribute(product, 'link', href);
    },
    close(path, text) {
      if (isProduct(path.at(-1))) items.push({ line: firstLine, ...toItem(product) });
      else if (isProduct(path.at(-2))) addAttribute(product, path.at(-1) ?? '', text);
    },
  };
  return walkXml(input, visitor, items);
}

/** A table repeats a column for each further image, and may number them. */
function addAttribute(product: Product, written: string, text: string): void {
  const name = sharedName(written).replace(/(?<=imagelink)\d+$/, '');
  if (text.trim() !== '') product.set(name, [...(product.get(name) ?? []), text.trim()]);
}

function toItem(product: Product): Item {
  const first = (...names: string[]): string | undefined => names.map((name) => product.get(name)?.[0]).find(Boolean);
  const link = first('canonicallink', 'link');
  if (!link) return { skip: 'noUrl' };
  if (!/[/.]/.test(link)) return { fault: `has the link ${quote(link)}, which is not a URL` };
  const pictures = [...(product.get('imagelink') ?? []), ...(product.get('additionalimagelink') ?? [])];
  const value = {
    url: withoutTracking(link.replace(/&$/, '')),
    type: 'product',
    brand: first('brand'),
    code: first('mpn', 'id'),
    title: first('title'),
    description: first('description', 'summary'),
    lastmod: first('updated'),
    images: pictures.flatMap((cell) => cell.split(/,\s*(?=https?:)/)),
  };
  return { value };
}
