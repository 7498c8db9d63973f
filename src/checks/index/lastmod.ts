import { createCheck } from '../check.js';
import { type CheckExample, index, SITE, url, urlset } from '../example.js';
import { placeOfMention } from '../report.js';

export const indexLastmod = createCheck({
  id: 'index/lastmod',
  severity: 'warning',
  requiredBy: 'house',
  source: 'protocol',
  title: 'An index dates a sitemap before its newest entry',
  why: "Engines use the index's date to decide whether to fetch the sitemap again, so they may miss the change.",
  remedy: 'Set the date in the index to when the sitemap last changed.',
  file({ children }, report) {
    for (const { mention, file } of children) {
      const { lastmod } = mention;
      if (!lastmod || !file?.dates || lastmod.date.end >= file.dates.newest) continue;
      const { newestText } = file.dates;
      // Across zones, or with fractions of a second dropped, the two can still say the same.
      const isSameDay =
        lastmod.text.slice(0, 10) === newestText.slice(0, 10) &&
        (lastmod.text.length === 10 || newestText.length === 10);
      if (isSameDay || (file.dates.newest - lastmod.date.end < 1000 && lastmod.date.start === lastmod.date.end))
        continue;
      const message = `The index dates ${mention.url} ${lastmod.text}, but it has an entry of ${newestText}.`;
      report({ ...placeOfMention(mention), message });
    }
  },
  failing: dated('2026-05-01'),
  passing: dated('2026-06-01'),
});

function dated(day: string): CheckExample {
  const parent = index(`${SITE}a.xml`).replace('</loc>', `</loc><lastmod>${day}</lastmod>`);
  return { files: { 'sitemap.xml': parent, 'a.xml': urlset(url(SITE, '<lastmod>2026-06-01</lastmod>')) } };
}
