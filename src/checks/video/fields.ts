import { parseW3cDate } from '../../model/dates.js';
import { childOf, type Element } from '../../model/element.js';
import { parseAddress } from '../../model/url.js';
import { createCheck } from '../check.js';
import { listing, SITE, url, video } from '../example.js';
import { isCountry } from '../languages.js';
import type { Remark } from '../report.js';

const MAX_UPLOADER = 255;

export const videoFields = createCheck({
  id: 'video/fields',
  severity: 'error',
  requiredBy: 'google',
  source: 'video',
  title: 'A video lacks what Google requires',
  why: 'The schema lets these faults through, but Google drops the video. A time without a zone is a warning.',
  remedy:
    'Give each video a title, a description, an absolute thumbnail URL, and a content_loc or player_loc that is not the page itself.',
  replacesXsd: true,
  entry({ videos, address }, report) {
    for (const [position, film] of videos.entries()) {
      if (!childOf(film, 'content_loc') && !childOf(film, 'player_loc')) {
        const message = 'The video has neither <video:content_loc> nor <video:player_loc>.';
        report(film, { message, subject: `video ${position + 1}`, reason: 'have a video without a location' });
      }
      for (const field of film.children) {
        const found = judge(field, address?.href);
        if (!found) continue;
        const { problem, ...rest } = found;
        const tag = `<video:${field.name}>`;
        report(field, {
          message: `${tag} ${problem}.`,
          subject: `video ${position + 1} ${field.name}`,
          reason: `have a ${tag} that ${problem}`,
          ...rest,
        });
      }
    }
  },
  failing: listing(url(SITE, video())),
  passing: listing(url(SITE, video(`<video:content_loc>${SITE}film.mp4</video:content_loc>`))),
});

type Verdict = { problem: string } & Pick<Remark, 'remedy' | 'severity'>;

function judge(field: Element, page: string | undefined): Verdict | undefined {
  if (field.name === 'restriction') return judgeCountries(field.text);
  if (field.name === 'publication_date' || field.name === 'expiration_date') return judgeTime(field.text);
  const problem = problemWith(field, page);
  return problem === undefined ? undefined : { problem };
}

/** A list in any other form is the schema's to refuse. */
function judgeCountries(list: string): Verdict | undefined {
  const codes = list.split(/\s+/);
  if (!codes.every((code) => /^[A-Z]{2}$/.test(code))) return undefined;
  // ISO 3166 has no code for Kosovo, and XK is the one in general use.
  const unknown = codes.find((code) => !isCountry(code) && code !== 'XK');
  if (unknown === undefined) return undefined;
  return {
    problem: `names ${unknown}, which is not an ISO 3166 country`,
    remedy: unknown === 'UK' ? 'Write GB for the United Kingdom.' : 'Name each country by its ISO 3166-1 alpha-2 code.',
  };
}

function judgeTime(text: string): Verdict | undefined {
  if (parseW3cDate(`${text}Z`)?.precision !== 'second') return undefined;
  const remedy = 'End the time with Z or an offset such as +02:00, or give only the day.';
  return { problem: 'has a time without a zone', remedy, severity: 'warning' };
}

function problemWith({ name, text }: Element, page: string | undefined): string | undefined {
  if (name === 'title' || name === 'description') return text === '' ? 'is empty' : undefined;
  if (name === 'duration') return /^\+?0+$/.test(text) ? 'is 0, but must be from 1 to 28800 seconds' : undefined;
  if (name === 'uploader') return text.length > MAX_UPLOADER ? `is longer than ${MAX_UPLOADER} characters` : undefined;
  if (name !== 'thumbnail_loc' && name !== 'content_loc' && name !== 'player_loc') return undefined;
  const href = parseAddress(text)?.href;
  if (href === undefined) return /^ftp:\/\/./i.test(text) ? undefined : 'is not an absolute http(s) URL';
  return href === page && name !== 'thumbnail_loc' ? 'is the page itself' : undefined;
}
