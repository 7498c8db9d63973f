import { createCheck } from '../check.js';
import { image, listing, SITE, url } from '../example.js';

const DEPRECATED = new Set(['caption', 'geo_location', 'title', 'license']);

export const imageDeprecatedTag = createCheck({
  id: 'image/deprecated-tag',
  severity: 'info',
  requiredBy: 'google',
  source: 'image',
  title: 'An image tag that Google no longer reads',
  why: 'Since 2022 Google reads only image:loc. The other tags are still valid, and other engines may use them.',
  remedy: 'Nothing is needed. Leaving them out makes the file smaller.',
  entry({ images }, report, { wantedImageTags }) {
    for (const { children } of images) {
      const tag =
        children.length > 1 && children.find(({ name }) => DEPRECATED.has(name) && !wantedImageTags.includes(name));
      if (!tag) continue;
      report(tag, { message: `Google ignores <image:${tag.name}>.`, once: 'deprecated image tag' });
      return;
    }
  },
  failing: listing(url(SITE, image(`${SITE}a.jpg`, '<image:title>Front</image:title>'))),
  passing: listing(url(SITE, image(`${SITE}a.jpg`))),
});
