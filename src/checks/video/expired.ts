import { parseW3cDate } from '../../model/dates.js';
import { childOf } from '../../model/element.js';
import { createCheck } from '../check.js';
import { type CheckExample, listing, SITE, url, video } from '../example.js';

export const videoExpired = createCheck({
  id: 'video/expired',
  severity: 'warning',
  requiredBy: 'google',
  source: 'video',
  title: 'A video is past its expiry date',
  why: 'Google no longer shows it.',
  remedy: 'Remove the video, or its expiration_date if it is still available.',
  entry({ videos }, report, { now }) {
    for (const [position, film] of videos.entries()) {
      const expiry = childOf(film, 'expiration_date');
      const date = expiry && (parseW3cDate(expiry.text) ?? parseW3cDate(`${expiry.text}Z`));
      if (!expiry || !date || date.end >= now) continue;
      report(expiry, {
        message: `The video expired on ${expiry.text}.`,
        subject: `video ${position + 1}`,
        reason: 'have an expired video',
      });
    }
  },
  failing: expiring('2026-01-01'),
  passing: expiring('2027-01-01'),
});

function expiring(day: string): CheckExample {
  const file = `<video:content_loc>${SITE}film.mp4</video:content_loc>`;
  return listing(url(SITE, video(file, `<video:expiration_date>${day}</video:expiration_date>`)));
}
