import { HOUR } from '../../model/dates.js';
import { LIMITS } from '../../model/limits.js';
import { counted } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, news, SITE, url } from '../example.js';
import { remarkOnCalendar } from '../lastmod/calendar.js';
import { publishedOf } from './published.js';

export const newsStale = createCheck({
  id: 'news/stale',
  severity: 'error',
  requiredBy: 'google',
  source: 'news',
  title: 'A news article is more than 48 hours old',
  why: 'A news sitemap may hold only the last two days. A date without a time counts from the end of that day, UTC.',
  remedy: 'Drop the <news:news> block, or the entry, after 48 hours, and regenerate the sitemap at least that often.',
  entry(entry, report, { now }) {
    for (const article of entry.news) {
      const published = publishedOf(article);
      const hours = published ? (now - published.date.end) / HOUR : 0;
      if (!published || hours <= LIMITS.newsHours) continue;
      const age = hours < 96 ? counted(Math.ceil(hours), 'hour') : counted(Math.floor(hours / 24), 'day');
      report(published.element, {
        message: `The article was published ${age} ago, on ${published.element.text}.`,
        reason: 'are older than 48 hours',
        ...remarkOnCalendar(published.element.text, now, 'publication date'),
      });
    }
  },
  failing: listing(url(`${SITE}story`, news('2026-06-13T11:00:00Z'))),
  passing: listing(url(`${SITE}story`, news('2026-06-13T13:00:00Z'))),
});
