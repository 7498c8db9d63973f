import { childOf } from '../../model/element.js';
import { quote } from '../../model/wording.js';
import { VIDEO_PLATFORM } from '../../model/youtube.js';
import { createCheck } from '../check.js';
import { listing, SITE, url, video } from '../example.js';

const EMBED = 'https://www.youtube.com/embed/abcdefghijk';

export const videoPlayerAsContent = createCheck({
  id: 'video/player-as-content',
  severity: 'warning',
  requiredBy: 'google',
  source: 'video',
  title: 'A player is given as the video file',
  why: 'content_loc must be the media file. Google expects a YouTube or Vimeo embed in player_loc.',
  remedy: 'Move the URL to <video:player_loc>.',
  entry({ videos }, report) {
    for (const film of videos) {
      const content = childOf(film, 'content_loc');
      if (!content || !VIDEO_PLATFORM.test(content.text)) continue;
      report(content, {
        message: `${quote(content.text)} is a player, not a media file.`,
        subject: content.text,
        reason: 'have a player in content_loc',
      });
    }
  },
  failing: listing(url(SITE, video(`<video:content_loc>${EMBED}</video:content_loc>`))),
  passing: listing(url(SITE, video(`<video:player_loc>${EMBED}</video:player_loc>`))),
});
