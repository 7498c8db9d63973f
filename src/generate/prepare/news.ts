import { HOUR } from '../../model/dates.js';
import { childOf, type Element } from '../../model/element.js';
import { LIMITS } from '../../model/limits.js';
import { quote } from '../../model/wording.js';
import { formatTime, hasLostTime } from '../../records/dates.js';
import { NEWS } from '../../records/extension-parts.js';
import { type ExtensionValues, readValues, setDefault } from '../../records/extensions.js';
import { FieldError } from '../../records/values.js';
import { buildExtension, type EntrySource } from './media.js';

/** Undefined once the article is too old for Google News. The page itself stays listed. */
export function buildNews(source: EntrySource): { element: Element; expires: number } | undefined {
  const { page, site, settings, context } = source;
  const { fields, publishedAt } = page;
  const values: ExtensionValues =
    fields.news === undefined ? new Map<string, unknown>() : readValues(fields.news, 'news');
  const own = values.get('publicationdate');
  const date = own === undefined ? publishedAt : context.readDate(own, 'news.publication_date');
  if (!date) {
    if (fields.news === undefined) return undefined;
    throw new FieldError('news.publication_date', 'is missing');
  }
  const expires = date.end + LIMITS.newsHours * HOUR;
  if (expires <= settings.now) {
    if (fields.news !== undefined)
      context.warn('record/old-news', `is over ${LIMITS.newsHours} hours old, so it is listed without its news block`);
    return undefined;
  }
  // A time without a zone is written as UTC. Cut to its date, the article would stay news for too long.
  values.set('publicationdate', hasLostTime(date) ? formatTime(date.start) : date.text);
  setDefault(values, 'title', fields.title);
  if (!values.has('title')) throw new FieldError('title', 'is missing, and a news sitemap needs one');

  const publication = readValues(values.get('publication') ?? {}, 'news.publication');
  const guessed: string[] = [];
  const setOrGuess = (
    name: 'name' | 'language',
    configured: string | undefined,
    guess: string,
    advice: string,
  ): void => {
    setDefault(publication, name, configured);
    if (publication.has(name)) return;
    publication.set(name, guess);
    guessed.push(name);
    context.warn(`record/news-${name}`, `has no publication ${name}, so ${quote(guess)} is written. ${advice}`);
  };
  setOrGuess('name', settings.publication, site.baseUrl.split('/')[2] ?? '', 'Set "publication" in the config');
  setOrGuess('language', site.hreflang ?? settings.lang, 'en', 'Give the site a "hreflang", or use --lang');
  values.set('publication', Object.fromEntries(publication));
  const block = buildExtension('news', 'news', NEWS, values, 'news', source);
  source.guesses?.push(...(childOf(block, 'publication')?.children.filter(({ name }) => guessed.includes(name)) ?? []));
  return { element: block, expires };
}
