import type { Generator } from '../generator.js';

export const wordPress: Generator = {
  name: 'WordPress',
  configs: ['wp-config.php'],
  marks: {},
  advice: {},
};
