import { findLine } from '../config-text.js';
import type { Generator } from '../generator.js';

export const wordPress: Generator = {
  name: 'WordPress',
  configs: ['wp-config.php'],
  marks: {
    page: /<meta name=["']generator["'] content=["']WordPress\b|<link rel=["']https:\/\/api\.w\.org\//i,
    sitemap: /<\?xml-stylesheet [^>]*\/wp-sitemap(?:-index)?\.xsl/,
  },
  advice: {
    'hidden-site': () => ({
      remedy: 'In the dashboard, under Settings > Reading, clear "Discourage search engines from indexing this site".',
    }),
    'site-url'({ project, siteUrl }) {
      const url = siteUrl?.replace(/\/$/, '') ?? 'https://<your domain>';
      const line = findLine(project?.config?.text, /^[^#\n]*\bdefine\(\s*["']WP_HOME["']/m);
      if (line) return { remedy: `Change WP_HOME to '${url}' in wp-config.php.`, at: [line] };
      return {
        remedy: `In the dashboard, under Settings > General, change "Site Address (URL)" to ${url}. If that field is locked, change WP_HOME in wp-config.php.`,
      };
    },
  },
};
