import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

export const UK = 'https://www.shop.example/';
const HOSTS = Object.entries({ 'en-GB': UK, 'fr-FR': 'https://fr.shop.example/', 'de-DE': 'https://de.shop.example/' });
const FILE_ENTRIES = 50_000;
const SITEMAP = 'http://www.sitemaps.org/schemas/sitemap/0.9';
export const EXTENSIONS =
  ' xmlns:xhtml="http://www.w3.org/1999/xhtml" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"';

export const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
export const pathOf = (i) => `Brand${i % 40}/Series${i % 300}/item-${i}`;
export const dayOf = (i) => `2026-01-0${1 + (i % 9)}`;
const imageOf = (i) => `https://cdn.shop.example/i/${i}.jpg`;

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function xml(root, entries, extensions = '') {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="${SITEMAP}"${extensions}>\n${entries.join('\n')}\n</${root}>\n`;
}

export function plainSitemap(path, urls) {
  return write(
    path,
    xml(
      'urlset',
      urls.map((url) => `<url><loc>${url}</loc></url>`),
    ),
  );
}

/** Three hosts with `files` urlsets each. Every URL has three alternates and an image. Gives the urlsets. */
export function richSites(folder, files, query = '') {
  return HOSTS.flatMap(([, base]) => {
    const host = join(folder, new URL(base).host);
    write(
      join(host, 'sitemap.xml'),
      xml(
        'sitemapindex',
        range(files).map((n) => `<sitemap><loc>${base}${n}.xml</loc></sitemap>`),
      ),
    );
    return range(files).map((n) => {
      const entries = range(FILE_ENTRIES, n * FILE_ENTRIES).map((i) => {
        const path = pathOf(i) + query;
        const links = HOSTS.map(
          ([code, other]) => `<xhtml:link rel="alternate" hreflang="${code}" href="${other}${path}"/>`,
        );
        const core = `<loc>${base}${path}</loc><lastmod>${dayOf(i)}</lastmod><changefreq>weekly</changefreq><priority>0.8</priority>`;
        return `<url>${core}${links.join('')}<image:image><image:loc>${imageOf(i)}</image:loc></image:image></url>`;
      });
      return write(join(host, `${n}.xml`), xml('urlset', entries, EXTENSIONS));
    });
  });
}

/** The same pages as NDJSON, in the item shape of sitemap.js. */
export function richRecords(path, count) {
  write(path, '');
  for (let from = 0; from < count; from += FILE_ENTRIES) {
    const lines = range(Math.min(FILE_ENTRIES, count - from), from).map((i) => {
      const links = HOSTS.map(([lang, base]) => ({ lang, url: base + pathOf(i) }));
      const img = [{ url: imageOf(i), title: `Item ${i} front & back` }];
      return JSON.stringify({
        url: UK + pathOf(i),
        lastmod: dayOf(i),
        changefreq: 'weekly',
        priority: 0.8,
        links,
        img,
      });
    });
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
  return path;
}

/** Products of two countries in 40 brands, each with an image and a translation. Gives the records and their config. */
export function shopRecords(folder, count) {
  const sites = HOSTS.slice(0, 2).map(([hreflang, baseUrl], n) => ({
    id: hreflang,
    baseUrl,
    hreflang,
    xDefault: n === 0,
  }));
  const records = write(join(folder, 'in.ndjson'), '');
  for (let from = 0; from < count; from += FILE_ENTRIES) {
    const lines = range(Math.min(FILE_ENTRIES, count - from), from).map((n) => {
      const i = n >> 1;
      const names = {
        type: 'product',
        brand: `Brand${i % 40}`,
        series: `Series${i % 300}`,
        title: `Item ${i} & box`,
        code: i,
      };
      const dates = { publishedAt: new Date(1.7e12 + i * 1000), lastmod: dayOf(i) };
      const images = [{ url: imageOf(i), angle: 'front' }];
      return JSON.stringify({ site: sites[n % 2].id, url: `/${pathOf(i)}`, key: i, ...names, ...dates, images });
    });
    appendFileSync(records, `${lines.join('\n')}\n`);
  }
  const config = write(
    join(folder, 'shop.json'),
    JSON.stringify({ layout: 'shop', imageLicense: `${UK}licence`, sites }),
  );
  return { records, config };
}

/** Self-canonical pages of 55 KB, with their sitemaps. Gives their URLs. The `p` keeps one from being `404.html`. */
export function pages(folder, base, count) {
  const body = range(600)
    .map((i) => `<div><p>Paragraph ${i} of an ordinary product page, with enough words to fill a line.</p></div>`)
    .join('');
  const urls = range(count).map((i) => {
    const url = `${base}p${i}.html`;
    write(
      join(folder, `p${i}.html`),
      `<!doctype html><html><head><title>Page</title><link rel="canonical" href="${url}"></head><body>${body}</body></html>`,
    );
    return url;
  });
  const parts = range(Math.ceil(count / FILE_ENTRIES));
  for (const n of parts) plainSitemap(join(folder, `${n}.xml`), urls.slice(n * FILE_ENTRIES, (n + 1) * FILE_ENTRIES));
  write(join(folder, 'robots.txt'), parts.map((n) => `Sitemap: ${base}${n}.xml\n`).join(''));
  return urls;
}

/** A single-page app: each URL has the same shell, whose script fetches the product and draws the page. */
export function appPages(folder, base, count) {
  const urls = pages(folder, base, count);
  const shell = '<!doctype html><title>Shop</title><div id="app"></div><script src="/app.js"></script>';
  for (const i of range(count)) {
    write(join(folder, `p${i}.html`), shell);
    write(join(folder, `p${i}.json`), JSON.stringify({ name: `Watch ${i}`, paragraphs: 600 }));
  }
  const draw = `({ name, paragraphs }) => {
    document.head.insertAdjacentHTML('beforeend', '<link rel="canonical" href="' + location.href + '">');
    app.innerHTML = '<h1>' + name + '</h1>' + '<div><p>A paragraph of an ordinary product page.</p></div>'.repeat(paragraphs);
  }`;
  write(join(folder, 'app.js'), `fetch(location.href.replace(/html$/, 'json')).then((r) => r.json()).then(${draw});`);
  return urls;
}

/** `lines` requests in the combined format, nine in ten by Googlebot. Half are for the first `urls` pages of `plainSite`. */
export function accessLog(path, lines, urls) {
  write(path, '');
  for (let from = 0; from < lines; from += FILE_ENTRIES) {
    const time = new Date(Date.UTC(2026, 5, 1) + from * 100).toISOString();
    const when = `${time.slice(8, 10)}/Jun/2026:${time.slice(11, 19)} +0000`;
    const requests = range(FILE_ENTRIES, from).map((i) => {
      const target = i % 2 ? pathOf(((i >> 1) * 7919) % urls) : `search?q=${i}`;
      const agent = i % 10 === 3 ? 'Firefox/140.0' : 'Googlebot/2.1';
      return `192.0.2.${i % 30} - - [${when}] "GET /${target} HTTP/1.1" 200 5120 "-" "${agent}"\n`;
    });
    appendFileSync(path, gzipSync(requests.join(''), { level: 1 }));
  }
  return path;
}

/** One site of URLs with a date each, and no extension. */
export function plainSite(folder, count) {
  const parts = range(count / FILE_ENTRIES);
  write(join(folder, 'robots.txt'), parts.map((n) => `Sitemap: ${UK}${n}.xml\n`).join(''));
  for (const n of parts) {
    const entries = range(FILE_ENTRIES, n * FILE_ENTRIES).map(
      (i) => `<url><loc>${UK}${pathOf(i)}</loc><lastmod>${dayOf(i)}</lastmod></url>`,
    );
    write(join(folder, `${n}.xml`), xml('urlset', entries));
  }
  return folder;
}

/** One schema that imports ours, as xmllint needs. */
export function xmllintSchema(path) {
  const folder = new URL('../xsd/', import.meta.url);
  const imports = readdirSync(folder)
    .filter((name) => name !== 'index.xsd')
    .map((name) => {
      const [, namespace] = /targetNamespace="(.*?)"/.exec(readFileSync(new URL(name, folder), 'utf8'));
      return `<import namespace="${namespace}" schemaLocation="${new URL(name, folder)}"/>`;
    });
  return write(path, `<schema xmlns="http://www.w3.org/2001/XMLSchema">${imports.join('')}</schema>`);
}
