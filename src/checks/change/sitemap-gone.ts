import { counted, formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';

function site(...names: string[]): CheckExample {
  const folder = (prefix: string, all: string[]): CheckExample['files'] => ({
    [`${prefix}robots.txt`]: all.map((name) => `Sitemap: ${SITE}${name}.xml\n`).join(''),
    ...Object.fromEntries(all.map((name) => [`${prefix}${name}.xml`, urlset(url(SITE + name))])),
  });
  return { files: { ...folder('../old/', ['shop', 'help']), ...folder('', names) }, options: { against: '../old' } };
}

export const sitemapGone = createCheck({
  id: 'change/sitemap-gone',
  title: 'A sitemap has gone',
  severity: 'warning',
  requiredBy: 'house',
  why: 'A job or a plug-in that stops writing one sitemap leaves the others valid. It is a notice when the other sitemaps list all of its URLs.',
  remedy:
    'Find out why it is no longer written, or no longer named in the index or robots.txt. If it went on purpose, remove it from Search Console too.',
  needs: ['previous'],
  change(change, report) {
    if (change.kind !== 'sitemap-gone') return;
    const { url: subject, isIndex, urls, removed } = change;
    const message = `${subject} is no longer among the sitemaps`;
    if (removed > 0) {
      const share = removed === urls ? 'its' : `${formatNumber(removed)} of its`;
      report({ subject, message: `${message}, and no other lists ${share} ${counted(urls, 'URL')}` });
    } else {
      const rest = isIndex || urls === 0 ? '' : '. Others list its URLs';
      report({ subject, message: message + rest, severity: 'info' });
    }
  },
  failing: site('shop'),
  passing: site('shop', 'help'),
});
