import { childOf } from '../../model/element.js';
import { parseAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { image, listing, SITE, url } from '../example.js';

export const imageUrl = createCheck({
  id: 'image/url',
  severity: 'error',
  requiredBy: 'google',
  source: 'image',
  title: 'An image URL is not absolute',
  why: 'Google does not resolve a relative image URL, so the image is lost.',
  remedy: 'Write the whole URL. It may be on another host, such as a CDN.',
  replacesXsd: true,
  entry({ images }, report) {
    for (const picture of images) {
      const loc = childOf(picture, 'loc');
      if (!loc)
        report(picture, { message: '<image:image> has no <image:loc>.', reason: 'have an image without a URL' });
      else if (!parseAddress(loc.text)) {
        report(loc, {
          message: `The image URL ${quote(loc.text)} is not absolute.`,
          subject: loc.text,
          reason: 'have a relative image URL',
        });
      }
    }
  },
  failing: listing(url(SITE, image('/a.jpg'))),
  passing: listing(url(SITE, image(`${SITE}a.jpg`))),
});
