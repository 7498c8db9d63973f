import type { CatalogPage } from '../../catalog/page.js';
import type { RecordSite, Sites } from '../../catalog/sites.js';
import { type Element, element } from '../../model/element.js';
import { isObject } from '../../model/fields.js';
import { LIMITS } from '../../model/limits.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { clip, formatNumber, quote } from '../../model/wording.js';
import { youtubeIdOf } from '../../model/youtube.js';
import { DEFAULTS } from '../../options/definitions.js';
import { IMAGE, PAGE_MAP, type ExtensionPart, VIDEO } from '../../records/extension-parts.js';
import { buildChildren, readValues, setDefault, type ExtensionValues } from '../../records/extensions.js';
import { plainName } from '../../records/plain-name.js';
import type { ReadContext } from '../../records/read-context.js';
import { readUrl } from '../../records/urls.js';
import { describeValue, FieldError, readBoolean, readList, readText } from '../../records/values.js';
import type { GenerateSettings } from '../settings.js';

/** What a video takes from its page or from YouTube where it has none of its own. */
const FILLED_IN = ['thumbnail_loc', 'title', 'description'];

const WITH_ATTRIBUTES = ['restriction', 'platform', 'uploader'];

/** A page that is being turned into an entry. */
export interface EntrySource {
  page: CatalogPage;
  site: RecordSite;
  settings: GenerateSettings;
  sites: Sites;
  context: ReadContext;
  /**
   * For a comparison: collects the elements whose value was guessed, for which another generator may write anything.
   */
  guesses?: Element[];
}

export function buildExtension(
  prefix: keyof typeof NAMESPACES,
  name: string,
  parts: ExtensionPart[],
  values: ExtensionValues,
  field: string,
  { site, context }: EntrySource,
): Element {
  const namespace = NAMESPACES[prefix];
  return element(namespace, name, buildChildren(parts, values, { namespace, field, context, base: site.baseUrl }));
}

function buildEach(
  field: 'images' | 'videos',
  source: EntrySource,
  convert: (item: unknown, field: string) => Element,
): Element[] {
  const value = source.page.fields[field];
  const elements: Element[] = [];
  if (value === undefined) return elements;
  source.context
    .optional(() => readList(value, field))
    ?.forEach((item, index) => {
      const built = source.context.optional(() => convert(item, `${field}[${index}]`));
      if (built) elements.push(built);
    });
  return elements;
}

function readOptionalText(value: unknown, field: string, { context }: EntrySource): string {
  return value === undefined ? '' : (context.optional(() => readText(value, field)) ?? '');
}

export function buildImages(source: EntrySource): Element[] {
  const { page, settings } = source;
  const images = buildEach('images', source, (item, field) => {
    const values: ExtensionValues = typeof item === 'string' ? new Map([['url', item]]) : readValues(item, field);
    setDefault(values, 'url', values.get('loc') ?? values.get('src'));
    setDefault(values, 'license', settings.imageLicense);
    if (settings.layout.imageTitles) {
      const { title, code } = page.fields;
      const parts = [
        readOptionalText(title, 'title', source),
        readOptionalText(values.get('angle'), `${field}.angle`, source),
        readOptionalText(code, 'code', source),
      ];
      setDefault(values, 'title', parts.filter(Boolean).join(' - '));
    }
    return buildExtension('image', 'image', IMAGE, values, field, source);
  });
  // If the user can edit the records, too many images make the record invalid instead.
  if (!settings.lenient || images.length <= LIMITS.imagesPerUrl) return images;
  const [count, most] = [formatNumber(images.length), formatNumber(LIMITS.imagesPerUrl)];
  source.context.warn(
    'record/clipped',
    `The page has ${count} images; the first ${most}, which is the limit, are listed`,
  );
  return images.slice(0, LIMITS.imagesPerUrl);
}

export function buildVideos(source: EntrySource): Element[] {
  const { page, settings } = source;
  return buildEach('videos', source, (item, field) => {
    const values: ExtensionValues = typeof item === 'string' ? new Map([['youtubeid', item]]) : readValues(item, field);
    spreadAttributes(values);
    const stated = settings.comparing?.statedOnly && new Set(values.keys());
    if (values.has('youtubeid')) {
      const id = readYoutubeId(values.get('youtubeid'), `${field}.youtubeId`);
      setDefault(values, 'thumbnail_loc', `https://img.youtube.com/vi/${id}/hqdefault.jpg`);
      setDefault(values, settings.youtubeLocation ?? DEFAULTS.youtubeLocation, `https://www.youtube.com/embed/${id}`);
    }
    const title = readOptionalText(page.fields.title, 'title', source);
    if (!values.has('title') && title === '') throw new FieldError('title', `is missing, and ${field} needs one`);
    setDefault(values, 'title', clip(title, 100));
    setDefault(
      values,
      'description',
      clip(readOptionalText(page.fields.description, 'description', source) || title, 2048),
    );
    setDefault(values, 'description', values.get('title'));
    const video = buildExtension('video', 'video', VIDEO, values, field, source);
    const isFilledIn = ({ name }: Element): boolean =>
      !!stated && FILLED_IN.includes(name) && !stated.has(plainName(name));
    source.guesses?.push(...video.children.filter(isFilledIn));
    return video;
  });
}

/** Next.js writes an element that has attributes as `{ relationship: 'allow', content: 'GB' }`. */
function spreadAttributes(values: ExtensionValues): void {
  for (const name of WITH_ATTRIBUTES) {
    const value = values.get(name);
    if (!isObject(value)) continue;
    values.delete(name);
    for (const [key, part] of Object.entries(value)) setDefault(values, key === 'content' ? name : name + key, part);
  }
}

function readYoutubeId(value: unknown, field: string): string {
  const text = readText(value, field);
  const id = youtubeIdOf(text) ?? text;
  if (!/^[\w-]{1,64}$/.test(id))
    throw new FieldError(field, `${describeValue(value)} is neither a YouTube id nor a YouTube URL`);
  return id;
}

/** The rarer extensions, so that a sitemap loses nothing on its way through `urls` and `generate`. */
export function buildExtras(source: EntrySource): Element[] {
  const { ampLink, androidLink, mobile, pageMap } = source.page.fields;
  const extras: Element[] = [];
  const add = (value: unknown, build: () => Element | undefined): void => {
    const built = value === undefined ? undefined : source.context.optional(build);
    if (built) extras.push(built);
  };
  const link = (rel: string, href: string): Element =>
    element(NAMESPACES.xhtml, 'link', '', ['rel', rel, 'href', href]);
  add(androidLink, () => link('alternate', readAndroidLink(androidLink)));
  add(ampLink, () => link('amphtml', readUrl(ampLink, 'ampLink', source.site.baseUrl).href));
  add(mobile, () => (readBoolean(mobile, 'mobile') ? element(NAMESPACES.mobile, 'mobile', '') : undefined));
  add(pageMap, () => buildExtension('pagemap', 'PageMap', PAGE_MAP, readValues(pageMap, 'pageMap'), 'pageMap', source));
  return extras;
}

function readAndroidLink(value: unknown): string {
  const text = readText(value, 'androidLink');
  if (!text.startsWith('android-app://'))
    throw new FieldError('androidLink', `${quote(text)} must start with android-app://`);
  return readUrl(text.replace('android-app', 'https'), 'androidLink', undefined).href.replace('https', 'android-app');
}
