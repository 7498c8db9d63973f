import { LIMITS } from '../../model/limits.js';
import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { image, manyEntries, SITE, url } from '../example.js';

export const limitsImages = createCheck({
  id: 'limits/images',
  severity: 'error',
  requiredBy: 'google',
  source: 'image',
  title: 'An entry has over 1,000 images',
  why: 'Google takes at most 1,000 images for one URL.',
  remedy: 'List the images that matter most.',
  entry({ images }, report) {
    const excess = images[LIMITS.imagesPerUrl];
    if (!excess) return;
    report(excess, {
      message: `The entry has ${formatNumber(images.length)} images; the limit is ${formatNumber(LIMITS.imagesPerUrl)}.`,
      reason: 'have too many images',
    });
  },
  failing: manyEntries(1, 'one entry with 1,001 images', (loc) => url(loc, image(`${SITE}a.jpg`).repeat(1001))),
  passing: manyEntries(1, 'one entry with 1,000 images', (loc) => url(loc, image(`${SITE}a.jpg`).repeat(1000))),
});
