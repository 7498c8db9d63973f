import { isStrayPrivate } from '../../model/hosts.js';
import { parseAddress, resolveAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { SITE, url, urlset } from '../example.js';
import { weighOrigins } from './which-origin.js';

export const robotsSitemapUrl = createCheck({
  id: 'robots/sitemap-url',
  severity: 'warning',
  requiredBy: 'protocol',
  source: 'robots',
  title: 'robots.txt names a sitemap by a relative or wrong URL',
  why: 'Engines take only an absolute URL on a Sitemap line, and follow it as it is written.',
  remedy: 'Write the whole URL, with its scheme and host.',
  needs: ['robots'],
  site({ robots, misaddressed, otherOrigins, baseUrl }, report, { namedOrigins }) {
    if (robots?.state !== 'read') return;
    const sitemap = robots.location;
    for (const { url: subject, line, column } of robots.robots.sitemaps) {
      if (parseAddress(subject)) continue;
      const whole = baseUrl && resolveAddress(subject, baseUrl)?.href;
      const remedy = whole && `Write "Sitemap: ${whole}".`;
      report({ message: `${quote(subject)} is not an absolute URL.`, remedy, subject, sitemap, line, column });
    }
    for (const { url: subject, line, column, meant } of misaddressed) {
      const origin = parseAddress(subject)?.origin ?? '';
      // That is url/private-host.
      if (isStrayPrivate(origin, namedOrigins)) continue;
      const message = `robots.txt names the sitemap on ${origin}, but the site is on ${new URL(meant).origin}.`;
      const remark = otherOrigins
        ? weighOrigins(subject, meant, otherOrigins)
        : { message, remedy: `Write "Sitemap: ${meant}".` };
      report({ ...remark, subject, sitemap, line, column });
    }
  },
  failing: { files: { 'robots.txt': 'Sitemap: /sitemap.xml\n', 'sitemap.xml': urlset(url(SITE)) } },
  passing: { files: { 'robots.txt': `Sitemap: ${SITE}sitemap.xml\n`, 'sitemap.xml': urlset(url(SITE)) } },
});
