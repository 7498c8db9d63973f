import { alternate, index, url, urlset } from '../../src/checks/example.js';

export const SHOP = 'https://www.shop.example';
export const SHOP_NOW = '2026-06-15T12:00:00Z';

const LOCALES = {
  'en-GB': { prefix: '', products: 'products', help: 'help' },
  'fr-FR': { prefix: '/fr', products: 'produits', help: 'aide' },
  'de-DE': { prefix: '/de', products: 'produkte', help: 'hilfe' },
  'es-ES': { prefix: '/es', products: 'productos', help: 'ayuda' },
};

const range = (count) => Array.from({ length: count }, (_, n) => n + 1);
const lastmod = (n) => {
  const days = (((n * 37) % 100) / 100) ** 3 * 600;
  return `<lastmod>${new Date(Date.parse(SHOP_NOW) - days * 86_400_000).toISOString().slice(0, 10)}</lastmod>`;
};
const page = (canonical, head = '') =>
  `<!doctype html><title>${canonical}</title><link rel="canonical" href="${SHOP}${canonical}">${head}<h1>${canonical}</h1>`;

/**
 * A shop in four locales with planted faults: the routes for `serve`, to be mapped to `SHOP`, and the sitemap of its
 * previous deploy. The pages of one locale redirect, some are gone or noindex, and one section was lost.
 */
export function faultyShop(products = 60) {
  const routes = { '/robots.txt': `User-agent: *\nAllow: /\nSitemap: ${SHOP}/sitemap.xml\n` };
  const sitemaps = {};
  const previous = [];
  const list = (file, path, answer, ...children) => {
    routes[path] = answer;
    (sitemaps[file] ??= []).push(url(SHOP + path, ...children));
    if (!path.startsWith('/journal/new')) previous.push(url(SHOP + path, children[0]));
  };

  for (const [code, locale] of Object.entries(LOCALES)) {
    for (const n of range(products)) {
      const path = `${locale.prefix}/${locale.products}/item-${n}`;
      const gone = code === 'en-GB' && n % 14 === 0;
      const answer = gone
        ? { status: 404 }
        : code === 'fr-FR'
          ? { status: 301, headers: { location: `${path}/` } }
          : page(path);
      if (code === 'fr-FR') routes[`${path}/`] = page(`${path}/`);
      list(`products-${code.slice(0, 2)}.xml`, path, answer, lastmod(n));
    }
    for (const n of range(Math.ceil(products / 3))) {
      const pathIn = ({ prefix, help }) => `${prefix}/${help}/topic-${n}`;
      const linked = Object.entries(LOCALES).filter(
        ([other]) => !(code === 'es-ES' && other === 'de-DE' && n % 4 === 0),
      );
      const links = [...linked, ['x-default', LOCALES['en-GB']]].map(([other, to]) =>
        alternate(other, SHOP + pathIn(to)),
      );
      list('help.xml', pathIn(locale), page(pathIn(locale)), lastmod(n), ...links);
    }
  }
  for (const n of range(Math.ceil(products / 2))) {
    const path = `/journal/${n % 10 === 0 ? 'new' : 'story'}-${n}`;
    const date = n % 12 === 0 ? '<lastmod>2027-01-01</lastmod>' : lastmod(n);
    list('journal.xml', path, page(path, n % 9 === 0 ? '<meta name="robots" content="noindex">' : ''), date);
  }
  for (const n of range(Math.max(12, Math.ceil(products / 10)))) previous.push(url(`${SHOP}/stores/branch-${n}`));

  for (const [file, entries] of Object.entries(sitemaps)) routes[`/${file}`] = urlset(...entries);
  routes['/sitemap.xml'] = index(...Object.keys(sitemaps).map((file) => `${SHOP}/${file}`));
  return { routes, previous: urlset(...previous) };
}
