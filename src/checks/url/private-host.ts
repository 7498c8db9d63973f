import { isDotlessHost, isStrayPrivate } from '../../model/hosts.js';
import { parseAddress } from '../../model/url.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import type { Remark } from '../report.js';
import { hasSchemeAsHost } from './origin-facts.js';

export const urlPrivateHost = createCheck({
  id: 'url/private-host',
  severity: 'error',
  requiredBy: 'house',
  title: 'A URL is on localhost, a private address or a host without a dot',
  why: 'No engine can reach it. The site was built with its development URL, or took the name of its container for its own.',
  remedy: 'Build with the public URL. If the site really is there, say so with --base-url.',
  replacesXsd: true,
  entry({ loc, address }, report, { namedOrigins }) {
    if (!address || !loc || !isStrayPrivate(address.origin, namedOrigins)) return;
    report(loc, describe(address.origin));
  },
  site({ robots, baseUrl = '' }, report, { namedOrigins }) {
    if (robots?.state !== 'read') return;
    for (const { url: subject, line, column } of robots.robots.sitemaps) {
      const origin = parseAddress(subject)?.origin;
      // Where the whole build is on that host, its entries say so.
      if (!origin || baseUrl.startsWith(`${origin}/`) || !isStrayPrivate(origin, namedOrigins)) continue;
      const message = `robots.txt names a sitemap on ${origin}, which is not a public host.`;
      report({
        message,
        remedy: `Name it by its public URL${baseUrl && `, under ${baseUrl}`}.`,
        subject,
        sitemap: robots.location,
        line,
        column,
      });
    }
  },
  failing: listing(url('http://localhost:3000/watches')),
  passing: listing(url(`${SITE}watches`)),
});

function describe(origin: string): Remark {
  if (hasSchemeAsHost(origin)) {
    return {
      message: `The URL starts with two schemes, so the second is read as its host: ${origin}.`,
      reason: 'start with two schemes',
      remedy: "Write one. The generator probably adds a scheme to a setting for the site's URL that has its own.",
    };
  }
  const reason = `are on ${origin}`;
  const name = origin.replace(/^https?:\/\/|:\d+$/g, '');
  if (name === 'localhost' || !isDotlessHost(name))
    return { message: `The URL is on ${origin}, which is not a public host.`, reason };
  return {
    message: `The URL is on ${origin}, which is not a public host: its name has no dot.`,
    reason,
    remedy:
      "Give the generator the site's public URL, rather than let it take the host from the request or the machine. If the site is only for that network, say so with --base-url.",
  };
}
