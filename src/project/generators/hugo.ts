import type { Generator } from '../generator.js';

const BASE_URL = /^\s*"?baseURL"?\s*[=:]/im;

export const hugo: Generator = {
  name: 'Hugo',
  configs: ['hugo.toml', 'hugo.yaml', 'hugo.json', 'config/_default/hugo.toml', 'config/_default/hugo.yaml'],
  build: { command: 'hugo', folders: () => ['public'] },
  marks: { page: /<meta name="?generator"? content="Hugo /i },
  advice: {
    'site-url': ({ siteUrl }) => ({
      remedy: `Set baseURL to ${siteUrl ? `"${siteUrl}"` : "the site's full address, from https:// to a closing slash"}.`,
      at: [BASE_URL],
    }),
  },
};
