import type { Element } from '../../model/element.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, news, SITE, url } from '../example.js';
import type { EntryReport } from '../report.js';

/** Only names that HTML has, since "R&D; more" is ordinary text. */
const REFERENCE =
  /&(?:amp|lt|gt|quot|apos|nbsp|shy|[lrb][sd]quo|[lr]aquo|[mn]dash|hellip|bull|middot|copy|reg|trade|deg|times|euro|pound|szlig|[a-z](?:acute|grave|uml|circ|tilde|cedil|ring|slash|lig)|#\d{2,7}|#x[\da-f]{2,6});/i;
/** In a URL, the others can be the name of a parameter. */
const AMPERSAND = /&(?:amp|#0*38|#x0*26);|&amp%3B/i;
/** In a piece of HTML, entities are in their place. */
const CLOSING_TAG = /<\/[a-z]+>|<br ?\/?>/i;

export const xmlDoubleEscaped = createCheck({
  id: 'xml/double-escaped',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A value of a news block, a video or an image is escaped twice',
  why: "Search engines decode it once, so &amp;amp; becomes &amp; and not &. The entity then shows in a title, keeps a publication's name from matching, or makes a URL name another file.",
  remedy: 'Decode the HTML entities of the value before it is escaped for XML. Inside CDATA, escape nothing.',
  entry({ news: articles, videos, images }, report) {
    for (const article of articles) judge(article, 'news', report);
    for (const film of videos) judge(film, 'video', report);
    for (const picture of images) judge(picture, 'image', report);
  },
  failing: listing(url(`${SITE}story`, news('2026-06-15').replace('Journal', 'Time &amp;amp; Tide'))),
  passing: listing(url(`${SITE}story`, news('2026-06-15').replace('Journal', 'Time &amp; Tide'))),
});

function judge({ children }: Element, prefix: string, report: EntryReport): void {
  for (const field of children) {
    const { name, text } = field;
    if (field.children.length > 0) judge(field, prefix, report);
    if (!text.includes('&') || field.damaged) continue;
    const isUrl = name.endsWith('loc') || name === 'license';
    const found = (isUrl ? AMPERSAND : REFERENCE).exec(text)?.[0];
    if (!found || CLOSING_TAG.test(text)) continue;
    const tag = `<${prefix}:${name}>`;
    report(field, {
      message: `${tag} still has ${found} once it is decoded: ${quote(text)}.`,
      subject: isUrl ? text : `${prefix}:${name}`,
      reason: `escape ${tag} twice`,
    });
  }
}
