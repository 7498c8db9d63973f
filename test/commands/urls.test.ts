import { expect, it } from 'vitest';
import { alternate, index, url, urlset } from '../../src/checks/example.js';
import { lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { NOW, UK, workshop } from '../support/suite.js';

const EVERYTHING = url(
  `${UK}r&amp;d;-1`,
  '<lastmod>2026-06-15T01:02:03+02:00</lastmod><changefreq>daily</changefreq><priority>0.35</priority>',
  alternate('en', `${UK}r&amp;d;-1`) + alternate('fr', 'https://fr.example/'),
  `<xhtml:link rel="alternate" href="android-app://com.shop/a"/><xhtml:link rel="amphtml" href="${UK}a.amp"/><mobile:mobile/>`,
  `<pagemap:PageMap><pagemap:Template src="${UK}t"/><pagemap:DataObject type="doc" id="1"><pagemap:Attribute name="a">x</pagemap:Attribute><pagemap:Attribute name="b" value="y"/></pagemap:DataObject></pagemap:PageMap>`,
  `<image:image><image:loc>${UK}i.jpg?w=1&amp;h=2</image:loc><image:caption>=1;+&quot;a&quot;,&#10;b</image:caption><image:geo_location>Zürich</image:geo_location><image:title>T</image:title><image:license>${UK}l</image:license></image:image>`,
  `<video:video><video:thumbnail_loc>${UK}t.jpg</video:thumbnail_loc><video:title>1</video:title><video:description>D</video:description>`,
  `<video:content_loc>${UK}v.mp4</video:content_loc><video:player_loc allow_embed="Yes" autoplay="ap=1">${UK}p</video:player_loc><video:duration>60</video:duration>`,
  `<video:expiration_date>2030-01-01</video:expiration_date><video:rating>4.0</video:rating><video:content_segment_loc duration="9">${UK}s.mp4</video:content_segment_loc><video:view_count>0</video:view_count>`,
  '<video:publication_date>2026-01-01</video:publication_date><video:tag>a, b</video:tag><video:tag>c</video:tag><video:category>C</video:category><video:family_friendly>no</video:family_friendly>',
  `<video:restriction relationship="deny">GB IE</video:restriction><video:gallery_loc title="G">${UK}g</video:gallery_loc><video:price currency="EUR">1.90</video:price><video:price currency="USD" type="rent" resolution="HD">2</video:price>`,
  `<video:requires_subscription>YES</video:requires_subscription><video:uploader info="${UK}u">U</video:uploader><video:tvshow><video:show_title>S</video:show_title><video:video_type>clip</video:video_type><video:season_number>2</video:season_number></video:tvshow>`,
  '<video:platform relationship="allow">web tv</video:platform><video:live>no</video:live><video:id type="freebase">x</video:id></video:video>',
  '<news:news><news:publication><news:name>J</news:name><news:language>zh-tw</news:language></news:publication><news:access>Registration</news:access><news:genres>Blog, OpEd</news:genres>',
  '<news:publication_date>2026-06-15</news:publication_date><news:title>N</news:title><news:keywords>a,b</news:keywords><news:stock_tickers>X:A, Y:B</news:stock_tickers></news:news>',
);
const entriesText = (xml) => xml.slice(xml.indexOf('<url>')).replace(/>\s+</g, '><');

it.each(['ndjson', 'csv'])('prints every element as %s, which generate reads back unchanged', async (format) => {
  const shop = workshop({ 'a.xml': urlset(EVERYTHING, url(`${UK}plain`)) });
  const { stdout } = await shop.cli(['urls', 'a.xml', '--format', format]);
  await shop.generate(shop.write('records', stdout));
  expect(entriesText(shop.text('sitemap.xml'))).toBe(entriesText(shop.read('a.xml')));
  expect(counts(await lint(shop.out, { now: NOW }), 'error', 'warning')).toEqual({});
});

it('prints one URL a line, and fails after them when a child is missing', async () => {
  const shop = workshop({
    'site/sitemap.xml': index(`${UK}a.xml`, `${UK}b.xml`),
    'site/a.xml': urlset(url(`${UK}1`), url(`${UK}2`)),
  });
  expect(await shop.cli(['urls', 'site'])).toEqual({
    code: 2,
    stdout: `${UK}1\n${UK}2\n`,
    stderr: expect.stringContaining('b.xml'),
  });
});

it('starts no CSV cell with a formula', async () => {
  const { stdout } = await workshop({ 'a.xml': urlset(url('=1+1')) }).cli(['urls', 'a.xml', '--format', 'csv']);
  expect(stdout).toContain("\n'=1+1,");
});
