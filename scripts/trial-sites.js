// What the projects of try-generators.js have in common.
import { SITE } from './generator-project.js';

/** Enough of them for equal dates to be no accident. */
export const ITEMS = Array.from({ length: 24 }, (_, i) => `item-${i}`);
export const NOINDEX = '<meta name="robots" content="noindex" />';
export const UNDER_DOCS = `--base-url ${SITE}/docs/`;
export const NEVER_SLASH = { 'vercel.json': '{ "cleanUrls": true, "trailingSlash": false }' };
export const ALWAYS_SLASH = { 'vercel.json': '{ "cleanUrls": true, "trailingSlash": true }' };
/** Serves a.html only at /a.html. */
export const plainHost = (folder) => ({ 'firebase.json': JSON.stringify({ hosting: { public: folder } }) });

/** A German page that the generator only copies, with a sitemap that nothing names. */
export const germanSite = (folder) => ({
  [`${folder}/de/index.html`]: '<!doctype html><html lang="de"><title>Laden</title><h1>Laden</h1></html>',
  [`${folder}/de/sitemap.xml`]: `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${SITE}/de/</loc></url></urlset>`,
});
