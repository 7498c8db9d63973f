import { createCheck } from '../check.js';
import { index, SITE, url, urlset } from '../example.js';
import { placeOfMention } from '../report.js';

export const indexNested = createCheck({
  id: 'index/nested',
  severity: 'error',
  requiredBy: 'google',
  source: 'searchConsole',
  title: 'An index lists an index',
  why: 'Google does not follow an index inside an index, so it never sees the sitemaps below.',
  remedy: 'List the urlsets directly, or name each index in robots.txt.',
  file(file, report) {
    for (const { mention, file: child } of file.children) {
      if (child?.kind !== 'index') continue;
      const message = child === file ? 'The index lists itself.' : `${mention.url} is an index too.`;
      report({ ...placeOfMention(mention), message });
    }
  },
  failing: {
    files: { 'sitemap.xml': index(`${SITE}more.xml`), 'more.xml': index(`${SITE}a.xml`), 'a.xml': urlset(url(SITE)) },
  },
  passing: { files: { 'sitemap.xml': index(`${SITE}a.xml`), 'a.xml': urlset(url(SITE)) } },
});
