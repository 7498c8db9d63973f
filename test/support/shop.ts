import { url, urlset } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { audit } from './commands.js';
import { serve } from './server.js';

export { html };
export const UK = 'https://www.shop.example/';
export const FR = 'https://fr.shop.example/';

export const canonicalTo = (href) => `<link rel="canonical" href="${href}">`;
export const alternateTo = (code, href) => `<link rel="alternate" hreflang="${code}" href="${href}">`;
export const redirectTo = (location, status = 301) => ({ status, headers: { location } });
export const numbered = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);

/** A healthy site on loopback: robots.txt, a sitemap and a self-canonical page for each path. */
export async function shop(paths, publicUrl = undefined) {
  const server = await serve();
  const base = publicUrl ?? server.url;
  server.routes['/robots.txt'] = `User-agent: *\nAllow: /\nSitemap: ${base}sitemap.xml\n`;
  server.routes['/sitemap.xml'] = urlset(...paths.map((path) => url(base + path)));
  for (const path of paths) server.routes[`/${path}`] = html(canonicalTo(base + path), `<h1>${path || 'Home'}</h1>`);
  const hits = (prefix) =>
    server.requests.map(({ path }) => path).filter((path) => path.startsWith(prefix) && !path.includes('no-such-page'));
  return { ...server, hits };
}

/** A page of `UK` that is its own canonical. */
export const ownPage = (path, head = '', body = `<h1>About ${path}</h1>`) => html(canonicalTo(UK + path) + head, body);

/** Audits `UK`, read from a loopback server with these routes. Its sitemap lists those that are named like pages. */
export async function auditShop(routes, options = {}) {
  const pages = Object.keys(routes).filter((path) => /^\/(.*\.html|[^.]*)$/.test(path));
  const site = await shop(
    pages.map((path) => path.slice(1)),
    UK,
  );
  Object.assign(site.routes, routes);
  return audit(UK, { map: { [UK]: site.url }, maxExamples: 100, ...options });
}

export function reasonsOf(result, check) {
  const causes = result.findings.filter((finding) => finding.check === check).flatMap(({ causes }) => causes);
  return [...new Set(causes.map(({ reason }) => reason))].sort();
}

export function urlsOf(result, check) {
  return result.findings.find((finding) => finding.check === check)?.examples.map(({ url }) => url) ?? [];
}
