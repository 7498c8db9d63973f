import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { NAMESPACES } from '../../src/model/namespaces.js';
import { lint } from './commands.js';
import { FR, hoursAgo, many, ndjson, NOW, TWO_SITES, UK, workshop } from './suite.js';

export const LICENCE = `${UK}info/licensed-images`;
export const SHOP = {
  layout: 'shop',
  publication: 'Journal',
  imageLicense: LICENCE,
  sites: [{ ...TWO_SITES[0], xDefault: true }, TWO_SITES[1]],
};
export const [IN_UK, IN_FR] = [UK, FR].map((base) => `${new URL(base).host}/`);

const pictured = (title) => ({
  title,
  description: `All about <${title}>`,
  code: 'H300',
  images: [{ url: '/i/front.jpg', angle: 'front' }],
  videos: [{ youtubeId: 'abcdefghijk' }],
});
const product = (brand, name, hours) => ({
  url: `/${brand}/${name}`,
  type: 'product',
  brand,
  publishedAt: hoursAgo(hours),
  lastmod: hoursAgo(hours),
});

/** Two countries, with a record for every file of the shop layout and for every reason to leave one out. */
export const SHOP_RECORDS = [
  ...[
    { ...product('Tudor', 'bay', 900), ...pictured('Bay & Co'), key: 'bay' },
    { ...product('Tudor', 'royal', 901) },
    { url: '/Tudor', type: 'brand', brand: 'Tudor' },
    { url: '/Tudor/divers', type: 'series', brand: 'Tudor' },
    { url: '/Tudor/divers/79230', type: 'model', brand: 'Tudor' },
    { url: '/sell/Tudor', type: 'sell', brand: 'Tudor', ...pictured('Sell yours') },
    { url: '/repairs', type: 'service', key: 'repairs', ...pictured('Repairs') },
    { url: '/journal/today', type: 'news', publishedAt: hoursAgo(2), ...pictured('Today') },
    { url: '/journal/yesterday', type: 'article', publishedAt: hoursAgo(47), title: 'Yesterday' },
    { url: '/journal/old', type: 'article', publishedAt: hoursAgo(49), title: 'Old' },
    { url: '/offers', type: 'promo' },
    { url: '/about' },
    { ...product('Tudor', 'sold', 950), ...pictured('Sold'), status: 'archived' },
    { ...product('Tudor', 'gone', 951), status: 'archived' },
    { url: '/deleted', status: 'deleted' },
    { url: '/draft', status: 'unpublished' },
    { url: '/basket', noindex: true },
    { url: '/about-us', canonical: '/about' },
    { url: '/soon', publishedAt: hoursAgo(-5) },
    { url: '/search?q=1' },
    ...many(101, (i) => product('Seiko', i, i + 1)),
  ].map((record) => ({ site: 'uk', ...record })),
  ...[
    { ...product('Tudor', 'baie', 900), key: 'bay' },
    { url: '/reparations', type: 'service', key: 'repairs' },
  ].map((record) => ({ site: 'fr', ...record })),
];

const PREFIXES = ['xhtml', 'image', 'video', 'news'].map((prefix) => ` xmlns:${prefix}="${NAMESPACES[prefix]}"`);

/** The suite that most tests start from, which is generated only once. */
let usualFiles;

/** Generates a suite, and gives ways to change it as another generator might. Names are under `folder`. */
export async function generatedSuite(records = SHOP_RECORDS, options = SHOP, folder = options.sites ? IN_UK : '') {
  const shop = workshop();
  const catalog = shop.write('in.ndjson', typeof records === 'string' ? records : ndjson(records));
  const settings = { now: NOW, jobs: 1, maxExamples: 500, ...(options.sites ? {} : { baseUrl: UK }), ...options };
  const isUsual = records === SHOP_RECORDS && options === SHOP;
  if (isUsual && usualFiles) for (const [name, bytes] of usualFiles) shop.write(join('out', name), bytes);
  else await shop.generate(catalog, settings);
  if (isUsual) usualFiles ??= shop.list().map((name) => [name, readFileSync(join(shop.out, name))]);
  const read = (name) => shop.text(join(folder, name));
  const path = (name) => join(shop.out, folder, name);
  /** Keeps a gzipped twin equal. */
  const write = (name, text) => {
    shop.write(join('out', folder, name), text);
    if (existsSync(path(`${name}.gz`))) shop.write(join('out', folder, `${name}.gz`), gzipSync(text));
  };
  const replace = (name, pattern, by) => {
    const changed = read(name).replace(pattern, by);
    if (changed === read(name)) throw new Error(`${name} has no ${pattern}`);
    write(name, changed);
  };
  const entry = (name, page) =>
    read(name)
      .match(/<url>[^]*?<\/url>/g)
      .find((xml) => xml.includes(`/${page}</loc>`));
  const take = (name, page) => {
    const xml = entry(name, page);
    replace(name, xml, '');
    return xml;
  };
  const put = (name, xml) => {
    const root = `<urlset xmlns="${NAMESPACES.sitemap}"${PREFIXES.join('')}>`;
    write(
      name,
      read(name)
        .replace(/<urlset[^>]*>/, root)
        .replace('</urlset>', () => `${xml}</urlset>`),
    );
  };
  const indexes = ['sitemap.xml', 'sitemaps.xml'];
  const unlist = (stem, from = indexes) => {
    for (const index of from) replace(index, new RegExp(`<sitemap>\\s*<loc>[^<]*/${stem}\\.xml[^]*?</sitemap>`), '');
  };
  const remove = (...names) => names.forEach((name) => rmSync(path(name), { recursive: true }));
  /** Adds a urlset, with its twin and its entries in the indexes. */
  const add = (stem, xml) => {
    write(`${stem}.xml.gz`, '');
    write(`${stem}.xml`, xml);
    for (const index of indexes) {
      const loc = read(index)
        .match(/<loc>[^<]*<\/loc>/)[0]
        .replace(/[^/]*(?=\.xml)/, stem);
      replace(index, '</sitemapindex>', `<sitemap>${loc}</sitemap></sitemapindex>`);
    }
  };
  const drop = (stem) => {
    unlist(stem);
    remove(`${stem}.xml`, `${stem}.xml.gz`);
  };
  return {
    ...{ shop, catalog, settings, read, path, write, replace, entry, take, put, unlist, remove, add, drop },
    move: (page, from, to) => put(to, take(from, page)),
    /** Changes one entry. */
    edit: (name, page, pattern, by) => replace(name, entry(name, page), () => entry(name, page).replace(pattern, by)),
    rename(stem, to) {
      add(to, read(`${stem}.xml`));
      drop(stem);
    },
    lint: (more = {}, target = shop.out) => lint(target, { ...settings, catalog, ...more }),
  };
}

/** Each error and warning as "check: message", without the sandbox's path. */
export function complaints({ findings }) {
  return findings
    .filter(({ severity }) => severity !== 'info')
    .flatMap(({ check, examples }) =>
      examples.map(({ message }) => `${check}: ${message.replace(/\S*sitemapctl-test-\w+\//g, '')}`),
    );
}
