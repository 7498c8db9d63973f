import { attributeOf, childOf, type Element } from '../../model/element.js';
import type { Media } from '../../model/layout.js';
import { quote } from '../../model/wording.js';
import { YOUTUBE_EMBED } from '../../model/youtube.js';
import type { Remark } from '../report.js';
import type { MediaLatitude } from './facts.js';
import { haveSameWords, isSameAddress, isSameDate, isSameText } from '../same-value.js';

const YOUTUBE_THUMBNAIL = /^https?:\/\/(?:img\.youtube\.com|i\d?\.ytimg\.com)\/vi(?:_webp)?\/([\w-]+)/;
const NUMBERS = new Set(['duration', 'rating', 'view_count', 'price', 'season_number', 'episode_number']);
const LISTS = new Set(['restriction', 'platform', 'genres', 'keywords', 'stock_tickers']);
const KEYWORDS = new Set(['family_friendly', 'requires_subscription', 'live', 'language']);
const LOCATIONS = ['player_loc', 'content_loc'];

const NOUNS = { images: 'image', videos: 'video', news: 'news block' };

/** What an entry's images, videos or news lack of the expected ones, or have besides. Their order does not count. */
export function* findMediaDifferences(
  media: Media,
  expected: readonly Element[],
  actual: readonly Element[],
  latitude: MediaLatitude,
  place: () => string,
): Generator<Remark> {
  const noun = NOUNS[media];
  const unpaired = [...actual];
  const take = (fits: (element: Element) => boolean): Element | undefined => {
    const at = unpaired.findIndex(fits);
    return at < 0 ? undefined : unpaired.splice(at, 1)[0];
  };
  // Equal ones pair first, since a page may show one picture twice under two titles.
  const differing = expected.filter((wanted) => !take((own) => !findDifferentChild(wanted, own, latitude)));
  const lacking: Element[] = [];
  for (const wanted of differing) {
    const own = take((other) => media === 'news' || isSameSubject(wanted, other));
    const fault = own && findDifferentChild(wanted, own, latitude);
    if (!fault) {
      lacking.push(wanted);
      continue;
    }
    const tag = `${media === 'news' ? 'news' : noun}:${fault.name}`;
    const found = fault.actual === undefined ? `has no ${tag}` : `has the ${tag} ${quote(fault.actual)}`;
    yield {
      message: `The ${describe(noun, wanted)} ${found}, and ${place()} gives ${quote(fault.expected)}`,
      subject: `${tag} ${addressOf(wanted)}`.trim(),
      reason: `have another ${tag} than their record gives`,
    };
  }
  const plural = media === 'news' ? 'a news block' : media;
  if (lacking[0]) {
    const message = `This entry lacks the ${describe(noun, lacking[0], lacking.length)}, which ${place()} gives it`;
    yield { message, subject: `missing ${media}`, reason: `lack ${plural} of their record` };
  }
  if (unpaired[0]) {
    const message = `This entry has the ${describe(noun, unpaired[0], unpaired.length)}, which ${place()} does not give it`;
    yield { message, subject: `extra ${media}`, reason: `have ${plural} that their record lacks` };
  }
}

function describe(noun: string, element: Element, count = 1): string {
  return `${noun} ${addressOf(element)}`.trim() + (count > 1 ? ` and ${count - 1} more` : '');
}

function addressOf(element: Element): string {
  return ['loc', ...LOCATIONS].map((name) => childOf(element, name)?.text).find(Boolean) ?? '';
}

/** Whether two elements are about one picture or one film. */
function isSameSubject(a: Element, b: Element): boolean {
  const addresses = (element: Element): string[] =>
    ['loc', ...LOCATIONS].flatMap((name) => childOf(element, name)?.text ?? []);
  return addresses(a).some((ours) => addresses(b).some((theirs) => isSameLocation(ours, theirs, YOUTUBE_EMBED)));
}

function isSameLocation(a: string, b: string, youtube: RegExp): boolean {
  const id = youtube.exec(a)?.[1];
  return id === undefined ? isSameAddress(a, b) : id === youtube.exec(b)?.[1];
}

/** The first expected child that `actual` lacks or has with another value. It may have others besides. */
function findDifferentChild(
  expected: Element,
  actual: Element,
  latitude: MediaLatitude,
): { name: string; expected: string; actual: string | undefined } | undefined {
  for (const wanted of expected.children) {
    const { name } = wanted;
    const isMovable = latitude.anyYoutubeLocation && LOCATIONS.includes(name) && YOUTUBE_EMBED.test(wanted.text);
    const own = actual.children.filter((child) => child.name === name || (isMovable && LOCATIONS.includes(child.name)));
    const [first] = own;
    if (!first && name === 'license' && latitude.licenceIsRequired) continue;
    if (first && wanted.children.length > 0) {
      const inner = findDifferentChild(wanted, first, latitude);
      if (inner) return inner;
      continue;
    }
    const composed = latitude.composedTitles && expected.name === 'image';
    const equals = own.filter((child) => isSameValue(name, wanted.text, child.text, composed));
    if (!equals[0]) return { name, expected: wanted.text || (wanted.children[0]?.text ?? ''), actual: first?.text };
    const faults = equals.map((child) => findDifferentAttribute(wanted, child));
    if (faults.every(Boolean)) return faults[0];
  }
  return undefined;
}

function findDifferentAttribute(wanted: Element, own: Element): ReturnType<typeof findDifferentChild> {
  for (let i = 0; i < wanted.attributes.length; i += 2) {
    const [key = '', expected = ''] = wanted.attributes.slice(i, i + 2);
    const actual = attributeOf(own, key);
    if (!isSameAddress(expected.toLowerCase(), actual?.trim().toLowerCase() ?? ''))
      return { name: `${wanted.name} ${key}`, expected, actual };
  }
  return undefined;
}

function isSameValue(name: string, expected: string, actual: string, isComposed: boolean): boolean {
  if (expected === actual) return true;
  if (name === 'thumbnail_loc') return isSameLocation(expected, actual, YOUTUBE_THUMBNAIL);
  if (name.endsWith('loc') || name === 'license') return isSameLocation(expected, actual, YOUTUBE_EMBED);
  if (name.endsWith('_date')) return isSameDate(expected, actual);
  if (NUMBERS.has(name)) return Number(expected) === Number(actual);
  if (KEYWORDS.has(name)) return expected.toLowerCase() === actual.toLowerCase();
  return LISTS.has(name) || (name === 'title' && isComposed)
    ? haveSameWords(expected, actual)
    : isSameText(expected, actual);
}
