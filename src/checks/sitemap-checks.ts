import type { SitemapCheck } from './sitemap-check.js';

export const sitemapChecks: readonly SitemapCheck[] = [];
