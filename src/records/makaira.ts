import { UsageError } from '../model/errors.js';
import { isObject } from '../model/fields.js';
import { quote } from '../model/wording.js';
import { type Item, parseItem } from './batch.js';
import type { Input } from './input.js';
import { type JsonItem, readJson } from './json.js';
import { FieldError, isBlank, parseBoolean } from './values.js';

/** Makaira's connectors call a product variant `variant`, and its index calls it `makaira-product`. */
const UNLISTED_TYPES = new Set(['makaira-product', 'variant', 'link', 'searchredirect', 'menu', 'menu_entry']);
const RECORD_TYPES = new Map([
  ['makaira-productgroup', 'product'],
  ['manufacturer', 'brand'],
]);
const LANGUAGE = /^[a-z]{2,3}([-_][a-z\d]{2,4}){0,2}$/i;

/** Reads Makaira documents. The `site` of each record is its language. */
export async function* readMakaira(input: Input, lang: string | undefined): AsyncGenerator<Item[]> {
  for await (const items of readJson(input)) {
    yield items.map((item) => {
      try {
        return { line: item.line, ...convert(item, lang, input.name) };
      } catch (error) {
        if (error instanceof FieldError) return { line: item.line, fault: error.problem };
        throw error;
      }
    });
  }
}

function convert(item: JsonItem, lang: string | undefined, file: string): Item {
  const outer = parseItem(item);
  if (!isObject(outer)) return { fault: 'is not a Makaira document' };
  const document = isObject(outer.data) && outer.url === undefined ? { ...outer, ...outer.data } : outer;
  const type = [document.type, outer.type, document.datatype].find((name) => typeof name === 'string' && name !== '');
  const isDeleted = parseBoolean(outer.deleted) === true;
  if (UNLISTED_TYPES.has(type as string)) {
    const site = [document.lang, document.language, lang].find((name) => typeof name === 'string' && name !== '');
    const record = { url: document.url, site: site as string | undefined };
    return { skip: 'excludedType', passedOver: { record, reason: 'excludedType' } };
  }
  if (isAbsent(document.url)) return { skip: isDeleted ? 'deleted' : 'noUrl' };

  const links = Object.entries(isObject(document.selfLinks) ? document.selfLinks : {}).filter(
    ([, url]) => !isAbsent(url),
  );
  const language =
    [document.lang, document.language].find((name) => !isAbsent(name)) ??
    /"lang(?:uage)?"\s*:\s*"([^"]+)"/.exec(item.wrapper ?? '')?.[1] ??
    lang ??
    links.find(([, url]) => url === document.url)?.[0];
  if (language === undefined) {
    throw new UsageError(
      `${file}:${item.line ?? 1}: this document names no language. Give one with --lang <code>, such as de.`,
    );
  }
  if (typeof language !== 'string' || !LANGUAGE.test(language)) {
    return { fault: `has the language ${quote(JSON.stringify(language))}, which is no code such as "de"` };
  }

  const site = normalizeLanguage(language);
  const isActive = !isDeleted && parseBoolean(document.active) === true;
  const noindex = isObject(document.metadata) && /noindex/i.test(String(document.metadata.robotIndex));
  const isListed = isActive && !noindex;
  const url = isListed && !isAbsent(document.canonical_url) ? document.canonical_url : document.url;
  const value = {
    url,
    site,
    type: RECORD_TYPES.get(type as string) ?? type,
    status: isActive ? 'published' : isDeleted ? 'deleted' : 'unpublished',
    noindex,
    title: document.title,
    brand: document.manufacturer_title,
    lastmod: document.timestamp,
    images: document.picture_url_main,
    // The alternate for the document's own language must be the listed URL, which is the canonical if there is one.
    alternates: links.map(([code, href]) => ({ hreflang: code, url: normalizeLanguage(code) === site ? url : href })),
  };
  // The first document of a URL wins, but one that is not listed must not displace one that is.
  const converted: Item = { value, isFallback: !isListed };
  if (url !== document.url) converted.passedOver = { record: { url: document.url, site }, reason: 'canonical' };
  return converted;
}

function normalizeLanguage(language: string): string {
  return language.toLowerCase().replaceAll('_', '-');
}

/** PHP writes an empty value as `[]` or `false`. */
function isAbsent(value: unknown): boolean {
  return isBlank(value) || value === false || (Array.isArray(value) && value.length === 0);
}
