import { CONFIG_SENTENCES, objectText, placeOf, sentence } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { BUILD, builtBy } from '../line-sentences.js';
import { NEVER_SLASH, NOINDEX, UNDER_DOCS } from '../trial-sites.js';

const config = (changes) => ({
  'gatsby-config.js': `module.exports = ${objectText({
    siteMetadata: { siteUrl: `'${SITE}'` },
    plugins: "['gatsby-plugin-sitemap']",
    ...changes,
  })};\n`,
});
const page = (title, head = '') => `import React from 'react';
export const Head = () => <><title>${title}</title>${head}</>;
export default function Page() { return <h1>${title}</h1>; }\n`;

export default {
  packages: ['gatsby', 'gatsby-plugin-sitemap', 'react@18', 'react-dom@18'],
  build: BUILD,
  output: 'public',
  files: {
    ...config(),
    ...builtBy('gatsby build'),
    'src/pages/index.js': page('Home'),
    'src/pages/boots.js': page('Boots'),
    'src/pages/care/leather.js': page('Leather'),
    'static/.nojekyll': '',
  },
  sentences: [
    [/Build with (gatsby build \S+)\./, (project, _, command) => project.write(builtBy(command))],
    [
      sentence('Replace (\\S+) with (\\{.+\\}) in FILE'),
      (project, setting, old, code, file) => project.edit(placeOf(setting, file), old, code),
    ],
    ...CONFIG_SENTENCES,
  ],
  mistakes: {
    'sample URL': { cause: 'site-url', files: config({ siteMetadata: { siteUrl: "'https://www.yourdomain.tld'" } }) },
    'no slash': { cause: 'slash', files: config({ trailingSlash: "'never'" }) },
    'slash on a host without': { cause: 'slash', files: NEVER_SLASH },
    'no path prefix': { cause: 'base-path', flags: UNDER_DOCS },
    'noindex page': { cause: 'hidden-pages', files: { 'src/pages/thanks.js': page('Thanks', NOINDEX) } },
  },
};
