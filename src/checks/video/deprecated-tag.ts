import { createCheck } from '../check.js';
import { listing, SITE, url, video } from '../example.js';

const DEPRECATED_ATTRIBUTES = new Set(['autoplay', 'allow_embed']);
const DEPRECATED = new Set(['category', 'gallery_loc', 'price', 'tvshow']);
const PLAYER = `<video:player_loc>${SITE}player/1</video:player_loc>`;

export const videoDeprecatedTag = createCheck({
  id: 'video/deprecated-tag',
  severity: 'info',
  requiredBy: 'google',
  source: 'video',
  title: 'A video tag that Google no longer reads',
  why: 'Since 2022 Google ignores category, gallery_loc, price, tvshow and the autoplay and allow_embed attributes. They are still valid.',
  remedy: 'Nothing is needed. Leaving them out makes the file smaller.',
  entry({ videos }, report) {
    for (const { children } of videos) {
      for (const tag of children) {
        const attribute = tag.attributes.find((item, at) => at % 2 === 0 && DEPRECATED_ATTRIBUTES.has(item));
        if (attribute === undefined && !DEPRECATED.has(tag.name)) continue;
        report(tag, {
          message: `Google ignores ${attribute ? `"${attribute}" on ` : ''}<video:${tag.name}>.`,
          once: 'deprecated video tag',
        });
        return;
      }
    }
  },
  failing: listing(url(SITE, video(PLAYER, '<video:category>Guides</video:category>'))),
  passing: listing(url(SITE, video(PLAYER))),
});
