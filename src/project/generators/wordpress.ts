import type { Generator } from '../generator.js';

export const wordPress: Generator = {
  name: 'WordPress',
  configs: ['wp-config.php'],
  marks: { page: /<meta name=["']generator["'] content=["']WordPress\b/i },
  advice: {
    'hidden-site': () => ({
      remedy: 'In the dashboard, under Settings > Reading, clear "Discourage search engines from indexing this site".',
    }),
  },
};
