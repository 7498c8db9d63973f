import { hash } from 'node:crypto';
import { isObject } from '../../model/fields.js';
import { withoutSessionId } from '../../model/session-id.js';
import type { HtmlContent } from '../../parse/html/content.js';
import { hasType, listOf, MAX_DATA_DEPTH } from '../../parse/html/structured-data.js';
import { words } from '../../parse/html/syntax.js';
import { type PagePlace, steadyLink, steadyMedium } from './steady-address.js';
import { steadyText } from './steady-text.js';

/** Templates fill these from the clock or from a counter. The dates of the page itself are weighed apart from its digest. */
const UNSTEADY = words(
  '@context dateModified datePublished dateCreated uploadDate sdDatePublished copyrightYear priceValidUntil validFrom interactionStatistic interactionCount commentCount',
);
/** Nobody types the fraction of a second. */
const CLOCK_READING = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.0*[1-9]/;
const ORDERED = words('@list itemListElement recipeInstructions step');
const MEDIA = words('image logo photo screenshot thumbnail thumbnailUrl contentUrl');
const LINKS = words('@id url embedUrl');
const FRAME = /(?:SiteNavigationElement|WPHeader|WPFooter|WPSideBar)$/;

/**
 * Equal for two builds of a page that have the same content. Users store it: a change to what it covers needs a new
 * version of the page dates.
 */
export function digestContent(title: string | undefined, { core, data }: HtmlContent, place: PagePlace): string {
  const media = [...core.images, ...core.videos.flatMap(({ sources }) => sources)];
  return digestOf([
    steadyText(title ?? ''),
    steadyText(core.text),
    core.links.map((link) => steadyLink(link, place)).filter(Boolean),
    [...new Set([...media.map((medium) => steadyMedium(medium, place)), ...core.youtubeIds])].filter(Boolean),
    spellValues(data, '', place, 0),
  ]);
}

/** Equal for two pages that look the same, wherever their links lead. */
export function digestLook(title: string | undefined, { text, images, youtubeIds }: HtmlContent): string {
  const paths = images.map(({ url }) => withoutSessionId(new URL(url).pathname));
  return digestOf([title ?? '', text, [...paths, ...youtubeIds]]);
}

function digestOf(parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

/** One spelling for all the ways to write the same values of a property. Empty when they say nothing. */
function spellValues(values: unknown, key: string, place: PagePlace, depth: number): string {
  if (UNSTEADY.has(key) || depth > MAX_DATA_DEPTH) return '';
  const spelt = listOf(values)
    .map((value) => spellValue(value, key, place, depth + 1))
    .filter(Boolean);
  return (ORDERED.has(key) ? spelt : [...new Set(spelt)].sort()).join();
}

function spellValue(value: unknown, key: string, place: PagePlace, depth: number): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
    const text = spellText(String(value).trim(), key, place);
    return text && JSON.stringify(text);
  }
  if (!isObject(value)) return spellValues(value, key, place, depth);
  if (hasType(value, FRAME)) return '';
  const properties = Object.keys(value).flatMap((name) => {
    const spelt = spellValues(value[name], name, place, depth);
    return spelt ? `${JSON.stringify(name)}:${spelt}` : [];
  });
  return properties.length > 0 ? `{${properties.sort().join()}}` : '';
}

function spellText(text: string, key: string, place: PagePlace): string {
  if (CLOCK_READING.test(text) || (key === '@id' && text.startsWith('_:'))) return '';
  const term = /^https?:\/\/schema\.org\/(\w+)$/.exec(text)?.[1];
  if (term) return term;
  if (MEDIA.has(key)) return steadyMedium(text, place);
  if (LINKS.has(key) || /^(?:https?:\/)?\/\S*$/.test(text)) return steadyLink(text, place);
  return /^\d+\.\d+$/.test(text) && /price$/i.test(key) ? String(Number(text)) : steadyText(text);
}
