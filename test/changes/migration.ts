import { url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { canonicalTo, html, UK } from '../support/shop.js';

const absolute = (text) => new URL(text, UK).href;

/**
 * Audits a site that lists `listed`, and listed `before`. Each host has a loopback server. `answers` is by URL, and
 * `files` go into a scratch folder, whose `path` the function `options` gets. A path stands for one of `UK`.
 */
export async function migrate({ before, listed, answers = {}, files = {}, options = () => ({}) }) {
  const pages = listed.map(absolute).map((href) => [href, html(canonicalTo(href), `<h1>About ${href}</h1>`)]);
  const origins = [...new Set(pages.map(([href]) => new URL(href).origin))];
  const sitemaps = origins.map((origin) => [
    `${origin}/sitemap.xml`,
    urlset(...pages.filter(([href]) => href.startsWith(origin)).map(([href]) => url(href))),
  ]);
  const servers = {};
  for (const [text, answer] of [...sitemaps, ...pages, ...Object.entries(answers)]) {
    const { origin, pathname, search } = new URL(text, UK);
    (servers[origin] ??= await serve()).routes[pathname + search] = answer;
  }
  const entries = before?.map((entry) => (entry.startsWith('<') ? entry : url(absolute(entry))));
  const box = sandbox({ ...files, ...(entries && { 'old.xml': urlset(...entries) }) });
  const result = await audit(origins, {
    map: Object.fromEntries(Object.entries(servers).map(([origin, server]) => [origin, server.url])),
    against: before && box.path('old.xml'),
    maxExamples: 100,
    ...options(box.path),
  });
  const asked = Object.values(servers).flatMap(({ requests }) => requests.map(({ path }) => path));
  return { result, asked, verdicts: result.oldUrls?.verdicts };
}

/** The examples of the `change/*` findings, each with its check. */
export function changesOf(result) {
  return result.findings.flatMap(({ check, severity, examples }) =>
    check.startsWith('change/') && check !== 'change/sitemap-gone' && check !== 'change/robots'
      ? examples.map((example) => ({ check, severity, ...example }))
      : [],
  );
}
