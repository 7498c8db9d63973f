import { UsageError } from '../model/errors.js';
import { Column } from '../store/column.js';
import { UrlIndex } from '../store/url-list.js';
import type { Item } from './batch.js';
import { formatTime } from './dates.js';
import { type Input, openInput } from './input.js';
import { articlePrefix } from './mediawiki-prefix.js';
import {
  changefreqOf,
  encodeTitle,
  isNoindex,
  linkedTitles,
  priorityOf,
  titleKey,
  typeOfNamespace,
} from './mediawiki-rules.js';
import { walkXml, type XmlVisitor } from './xml.js';

interface WikiOptions {
  now: number;
  baseUrl?: string;
  /** How many pages link to a title. */
  backlinksTo?: (title: string) => number;
}

interface WikiPage {
  line: number;
  title: string;
  namespace?: number;
  redirect: boolean;
  /** When each revision was made. */
  times: number[];
  /** The time and the text of the latest revision. */
  latest: number;
  text: string;
}

/** Turns each page of an export into a `T` as soon as it has been read, so that no wikitext is kept. */
function readPages<T>(input: Input, convert: (page: WikiPage, mainPage?: string) => T): AsyncGenerator<T[]> {
  const found: T[] = [];
  const namespaces = new Map<string, number>();
  const blank = (line: number): WikiPage => ({
    line,
    title: '',
    redirect: false,
    times: [],
    latest: -Infinity,
    text: '',
  });
  let page = blank(1);
  let revision = { time: NaN, text: '' };
  let namespaceKey = 0;
  let mainPage: string | undefined;
  const visitor: XmlVisitor = {
    open(path, { key }, line) {
      const name = path.at(-1) ?? '';
      if (path.length === 1 && name !== 'mediawiki') {
        throw new UsageError(`${input.name} is not a MediaWiki export: its root is <${name}>. Check --from.`);
      }
      if (name === 'page') page = blank(line);
      else if (name === 'revision') revision = { time: NaN, text: '' };
      else if (name === 'namespace') namespaceKey = Number(key);
    },
    close(path, text) {
      const [name, parent] = [path.at(-1), path.at(-2)];
      if (parent === 'revision') {
        if (name === 'timestamp') revision.time = Date.parse(text.trim());
        else if (name === 'text') revision.text = text;
      } else if (parent === 'page') {
        if (name === 'title') page.title = text.trim();
        else if (name === 'ns') page.namespace = Number(text);
        else if (name === 'redirect') page.redirect = true;
        else if (name === 'revision') {
          if (!(revision.time < page.latest)) page.text = revision.text;
          if (revision.time > page.latest) page.latest = revision.time;
          if (!Number.isNaN(revision.time)) page.times.push(revision.time);
        }
      } else if (name === 'page') {
        // Old exports have no <ns>.
        page.namespace ??= namespaces.get(/^[^:]+(?=:)/.exec(page.title)?.[0] ?? '');
        found.push(convert(page, mainPage));
      } else if (name === 'base') mainPage = text.trim();
      else if (name === 'namespace') namespaces.set(text.trim(), namespaceKey);
    },
  };
  return walkXml(input, visitor, found);
}

export function readMediawiki(input: Input, { now, baseUrl, backlinksTo }: WikiOptions): AsyncGenerator<Item[]> {
  let prefix: string | undefined;
  return readPages(input, ({ line, title, namespace = 0, redirect, times, latest, text }, mainPage): Item => {
    if (namespace < 0) return { skip: 'excludedType' };
    if (title === '') return { skip: 'noUrl' };
    prefix ??= articlePrefix(mainPage, baseUrl, input.name);
    const url = prefix + encodeTitle(title);
    if (redirect || /^\s*#redirect\s*:?\s*\[\[/i.test(text))
      return { line, skip: 'redirect', passedOver: { record: { url }, reason: 'redirect' } };
    const value = {
      url,
      type: typeOfNamespace(namespace),
      noindex: isNoindex(namespace, text),
      lastmod: Number.isFinite(latest) ? formatTime(latest) : undefined,
      changefreq: changefreqOf(times, now),
      priority: priorityOf(namespace, backlinksTo?.(title)),
    };
    return { line, value };
  });
}

/** Takes a pass of its own over the exports. */
export async function countBacklinks(
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<WikiOptions['backlinksTo']> {
  if (paths.includes('-')) throw new UsageError('--backlinks reads the export twice, so give it as a file.');
  const slots = new UrlIndex();
  const counts = new Column(Int32Array);
  for (const path of paths) {
    for await (const pages of readPages(await openInput(path, signal), ({ text }) => [...linkedTitles(text)])) {
      for (const title of pages.flat()) {
        slots.add(title, slots.size);
        const slot = slots.get(title);
        counts.set(slot, counts.get(slot) + 1);
      }
    }
  }
  return (title) => {
    const slot = slots.get(titleKey(title));
    return slot < 0 ? 0 : counts.get(slot);
  };
}
