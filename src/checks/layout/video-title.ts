import { readElementLines } from '../../model/element-lines.js';
import { childOf } from '../../model/element.js';
import { looksMissing } from '../../model/error-page.js';
import { isIndexable } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, video } from '../example.js';
import { html } from '../page/page-example.js';
import { isSameText } from '../same-value.js';
import { shopSuite } from './suite-example.js';

const FILM = video('<video:player_loc>https://www.youtube.com/embed/abcdefghijk</video:player_loc>');
const headed = (h1: string): CheckExample => ({
  command: 'audit',
  files: {
    ...shopSuite('Servicing', url(`${SITE}bezel.html`, '<changefreq>monthly</changefreq>', FILM)),
    'bezel.html': html('', `<h1>${h1}</h1>`),
  },
  options: { layout: 'shop' },
});

export const layoutVideoTitle = createCheck({
  id: 'layout/video-title',
  title: "A video's title or description is not its page's",
  severity: 'warning',
  requiredBy: 'house',
  why: 'A layout with videoTitles, such as shop, titles each video with the H1 of its page, and describes it with the text that the page marks itemprop="description".',
  remedy: "Write the video's title and description from the same data as the page's.",
  needs: ['layout', 'pages', 'video-titles', 'headline'],
  failing: headed('Our workshop'),
  passing: headed('Setting the bezel'),
  page(page, report, { entries }) {
    if (!page.headline || page.shell || !isIndexable(page) || looksMissing(page)) return;
    const { h1, itemDescription } = page.headline;
    const videos = readElementLines(entries.map(({ values }) => values?.videos ?? '').join(''));
    const findOther = (name: string, text: string): string | undefined =>
      videos.flatMap((film) => childOf(film, name)?.text ?? []).find((own) => !isSameText(text, own));
    const title = findOther('title', h1 ?? '');
    if (title !== undefined) {
      report({
        message: `A video is titled ${quote(title)}, and ${h1 ? `the page's H1 is ${quote(h1)}` : 'the page has no H1'}`,
        subject: 'title',
        reason: 'have a video that is not titled with their H1',
      });
    }
    const description = itemDescription && findOther('description', itemDescription);
    if (description) {
      report({
        message: `A video is described as ${quote(description)}, and the page's description is ${quote(itemDescription)}`,
        subject: 'description',
        reason: 'have a video with another description than their own',
      });
    }
  },
});
