import type { Generator } from '../generator.js';

export const mediaWiki: Generator = {
  name: 'MediaWiki',
  configs: ['LocalSettings.php'],
  marks: {},
  advice: {},
};
