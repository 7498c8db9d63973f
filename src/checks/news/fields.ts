import { ZONES } from '../../model/dates.js';
import { childOf } from '../../model/element.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, news, SITE, url } from '../example.js';
import { remarkOnCalendar } from '../lastmod/calendar.js';
import { isNewsLanguage } from '../languages.js';
import { publishedOf } from './published.js';

const CLOCK_SKEW = 5 * 60_000;

export const newsFields = createCheck({
  id: 'news/fields',
  severity: 'error',
  requiredBy: 'google',
  source: 'news',
  title: "A news block breaks Google's rules",
  why: 'The schema lets most of these faults through, but Google News drops the article. A time without a zone is a warning.',
  remedy:
    'Give each entry one block, with a title, the name of the publication, an ISO 639 language in lower case (or zh-cn, zh-tw) and the real publication time.',
  replacesXsd: true,
  entry(entry, report, { now }) {
    for (const [position, article] of entry.news.entries()) {
      if (position === 1)
        report(article, {
          message: 'The entry has more than one <news:news>.',
          subject: 'blocks',
          reason: 'have several news blocks',
        });

      const publication = childOf(article, 'publication');
      for (const field of [publication && childOf(publication, 'name'), childOf(article, 'title')]) {
        if (field?.text !== '' || field.children.length > 0) continue;
        const tag = `<news:${field.name}>`;
        report(field, { message: `${tag} is empty.`, subject: field.name, reason: `have an empty ${tag}` });
      }
      const language = publication && childOf(publication, 'language');
      if (language && !isNewsLanguage(language.text)) {
        const meant = [language.text.toLowerCase(), language.text.toLowerCase().split(/[-_]/, 1).join()].find(
          isNewsLanguage,
        );
        const message = `${quote(language.text)} is not a language that Google News knows.${meant ? ` Did you mean "${meant}"?` : ''}`;
        report(language, { message, subject: 'language', reason: 'have an unknown news language' });
      }

      const published = publishedOf(article);
      if (!published) continue;
      const { element, date, lacksZone } = published;
      if (date.start > now + (lacksZone || date.end > date.start ? ZONES.east : CLOCK_SKEW)) {
        report(element, {
          message: `The publication date ${element.text} is in the future.`,
          subject: 'date',
          reason: 'are published in the future',
          ...remarkOnCalendar(element.text, now, 'publication date'),
        });
      } else if (lacksZone) {
        report(element, {
          message: `The publication time ${element.text} has no zone.`,
          subject: 'date',
          reason: 'have a news time without a zone',
          severity: 'warning',
        });
      }
    }
  },
  failing: listing(url(`${SITE}story`, news('2026-06-15', 'en-GB'))),
  passing: listing(url(`${SITE}story`, news('2026-06-15', 'en'))),
});
