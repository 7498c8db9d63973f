import { NAMESPACES } from '../../model/namespaces.js';

/** Values that are well-formed, and valid for their element under the bundled schemas, whatever they say. */
interface SafeValue {
  /** The sources of patterns for it, in plain text and inside CDATA. Neither can match what closes the value. */
  plain: string;
  inCdata: string;
  /** In characters as written, padding included. */
  longest: number;
  /** White space around it is part of it. */
  isProse?: true;
}

const token = (source: string): SafeValue => ({ plain: source, inCdata: source, longest: 100 });

const URL_CHARACTERS = String.raw`[\w\-.~!$()*+,;=:@/?]*`;
const urlWith = (ampersand: string): string =>
  String.raw`https?://[a-zA-Z0-9.-]{4,253}(?::\d{1,5})?/${URL_CHARACTERS}(?:(?:%[\dA-Fa-f]{2}|${ampersand})${URL_CHARACTERS})*`;
const URL: SafeValue = { plain: urlWith('&amp;'), inCdata: urlWith('&'), longest: 2048 };

const NEVER_PROSE = String.raw`\]\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff`;
const ENTITY = String.raw`&(?:amp|lt|gt|quot|apos|#0?3[2-9]|#x27|#[1-9]\d{2,3});`;
const prose = (longest = 10_000): SafeValue => ({
  plain: `[^<&${NEVER_PROSE}]*(?:${ENTITY}[^<&${NEVER_PROSE}]*)*`,
  inCdata: `[^${NEVER_PROSE}]*`,
  longest,
  isProse: true,
});

/** Every day but 29 February. */
const DAY = String.raw`[12]\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const TIME = String.raw`T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?(?:Z|[+-](?:0\d|1[0-3]):[0-5]\d)?`;
const MOMENT = token(`${DAY}(?:${TIME})?`);

/** By namespace, then by an element's name, or by `element@attribute`. */
const SAFE_VALUES = new Map<string, Partial<Record<string, SafeValue>>>([
  [
    NAMESPACES.sitemap,
    {
      loc: URL,
      lastmod: MOMENT,
      changefreq: token('(?:always|hourly|daily|weekly|monthly|yearly|never)'),
      priority: token(String.raw`(?:0(?:\.\d{1,17})?|1(?:\.0{1,17})?)`),
    },
  ],
  [NAMESPACES.xhtml, { 'link@href': URL, 'link@hreflang': token('[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8})*') }],
  [NAMESPACES.image, { loc: URL, license: URL, title: prose(), caption: prose(), geo_location: prose() }],
  [NAMESPACES.news, { publication_date: MOMENT, title: prose(), keywords: prose() }],
  [
    NAMESPACES.video,
    {
      thumbnail_loc: URL,
      content_loc: URL,
      player_loc: URL,
      title: prose(100),
      description: prose(2048),
      category: prose(256),
      tag: prose(),
      uploader: prose(),
      'uploader@info': URL,
      duration: token(String.raw`(?:1\d{4}|\d{1,4})`),
      rating: token(String.raw`(?:[0-4](?:\.\d{1,17})?|5(?:\.0{1,17})?)`),
      view_count: token(String.raw`\d{1,15}`),
      publication_date: MOMENT,
      expiration_date: MOMENT,
    },
  ],
]);

export function findSafeValue(namespace: string, name: string): SafeValue | undefined {
  const values = SAFE_VALUES.get(namespace);
  return values && Object.hasOwn(values, name) ? values[name] : undefined;
}
