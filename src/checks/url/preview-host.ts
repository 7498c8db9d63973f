import { isPreviewHost } from '../../model/hosts.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { findRepository, isCodeHost } from './repository.js';

export const urlPreviewHost = createCheck({
  id: 'url/preview-host',
  severity: 'warning',
  requiredBy: 'house',
  title: 'The sitemap seems to list a staging host or a repository',
  why: 'A build that carries its preview URL into production sends engines to the wrong site. So does a build whose site URL was set to the address of its repository.',
  remedy: 'Build with the production URL. Pass that URL as --base-url to have every listed URL checked against it.',
  site(site, report, set) {
    const { baseUrl, inferred } = site;
    if (!baseUrl) return;
    const { origin, hostname } = new URL(baseUrl);
    if (inferred && isPreviewHost(hostname)) {
      report({
        message: `The URLs are on ${new URL(baseUrl).host}, which looks like a staging or preview host.`,
        subject: baseUrl,
      });
    }
    const repository =
      isCodeHost(hostname) && !set.namedOrigins.has(origin) && findRepository(set.listingsOf(site), origin);
    if (!repository) return;
    const subject = `${origin}/${repository.owner}/${repository.name}/`;
    report({
      message: `The URLs are under ${subject}, which is the address of a repository and not of a site.`,
      remedy: `Give the generator the URL at which the pages are published. ${hostname} does not serve them.`,
      subject,
    });
  },
  failing: listing(url('https://staging.shop.example/')),
  passing: listing(url(SITE)),
});
