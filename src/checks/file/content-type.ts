import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, sitemapsOnly, url, urlset } from '../example.js';

export const fileContentType = createCheck({
  id: 'file/content-type',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A sitemap is served as HTML',
  why: 'Some crawlers trust the header and take the file for a page.',
  remedy: 'Serve it as application/xml, text/plain or, for a .gz file, application/gzip.',
  needs: ['http'],
  judgesTwins: true,
  file({ http, kind }, report) {
    if (http && kind !== 'unknown' && /^\s*text\/html/i.test(http.contentType)) {
      report({ message: `The sitemap is served with Content-Type ${quote(http.contentType)}.` });
    }
  },
  failing: servedAs('text/html'),
  passing: servedAs('application/xml'),
});

function servedAs(type: string): CheckExample {
  return sitemapsOnly({ 'sitemap.xml': { status: 200, headers: { 'content-type': type }, body: urlset(url(SITE)) } });
}
