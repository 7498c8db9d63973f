import type { ListedMedia } from '../../model/listing.js';
import { isPage, trailOf, type Visit } from '../../model/page.js';
import { createCheck } from '../check.js';
import { image, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';
import { describeAnswer } from '../page/status.js';

const ENTRY = url(`${SITE}boots.html`, image(`${SITE}boots.svg`));
const NOINDEX = 'is noindex by an X-Robots-Tag header';
const NAMES = { image: 'image', thumbnail: 'thumbnail', video: 'video', player: 'video player' };

export const mediaUnreachable = createCheck({
  id: 'media/unreachable',
  title: 'An image or a video cannot be fetched',
  severity: 'error',
  requiredBy: 'google',
  source: 'image',
  why: 'Google cannot index an image that fails, is noindex or is blocked by robots.txt, nor a video with such a file or thumbnail.',
  remedy: 'Correct the URL, restore the file, or let Googlebot fetch it.',
  needs: ['pages', 'media'],
  failing: audited({ 'boots.html': html() }, [ENTRY], { media: true }),
  passing: audited({ 'boots.html': html(), 'boots.svg': '<svg/>' }, [ENTRY], { media: true }),
  page(_page, report, { media, peekOf }) {
    const seen = new Set<string>();
    for (const { kind, href } of media) {
      if (seen.has(href)) continue;
      seen.add(href);
      const visit = peekOf(href);
      const trail = isPage(visit) ? trailOf(visit, peekOf) : undefined;
      const fault = trail?.fault ? 'redirects without end' : faultOf(trail ? trail.end : visit, kind);
      if (!fault) continue;
      const reason = `have ${kind === 'image' ? 'an' : 'a'} ${NAMES[kind]} that ${fault}`;
      const remedy =
        fault === NOINDEX ? 'Send the X-Robots-Tag header only with files that should not be found.' : undefined;
      report({ message: `The ${NAMES[kind]} ${href} ${fault}`, subject: href, reason, remedy });
    }
  },
});

function faultOf(visit: Visit | undefined, kind: ListedMedia['kind']): string | undefined {
  if (!isPage(visit)) return visit?.code === 'blocked' ? 'is blocked by robots.txt' : undefined;
  if (visit.status >= 300) return describeAnswer(visit);
  // An embedded player is a page, and mostly says noindex for itself.
  if (kind === 'player') return undefined;
  // Some hosts answer a missing file with a page and 200. The type alone proves nothing: others call everything HTML.
  if (visit.html && visit.title !== undefined) return 'is an HTML page';
  const own = kind === 'video' ? 'googlebot-video' : 'googlebot-image';
  return visit.noindex.length > 0 || visit.noindexFor?.some(({ crawler }) => crawler === own) ? NOINDEX : undefined;
}
