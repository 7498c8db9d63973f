import { clip, formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';
import type { RobotsLine } from './site-change.js';

const LINES_SHOWN = 10;

function site(robots: string): CheckExample {
  const [sitemap, before] = [urlset(url(SITE)), `User-agent: *\nDisallow: /basket\nSitemap: ${SITE}sitemap.xml\n`];
  return {
    files: {
      '../old/robots.txt': before,
      '../old/sitemap.xml': sitemap,
      'robots.txt': before + robots,
      'sitemap.xml': sitemap,
    },
    options: { against: '../old' },
  };
}

export const robotsChanged = createCheck({
  id: 'change/robots',
  title: 'robots.txt has changed',
  severity: 'warning',
  requiredBy: 'house',
  why: 'One line of robots.txt can close pages, images or scripts to Google, and a plug-in or a deploy can write it without anyone knowing. A change that does not concern Googlebot is a notice, as is a difference between a folder and a live site.',
  remedy:
    'If nobody meant the change, restore the file. Otherwise do nothing: the next comparison starts from the new one.',
  needs: ['previous', 'robots'],
  change(change, report) {
    if (change.kind !== 'robots') return;
    const { url: subject, location, isGone, lines, isLikeForLike } = change;
    const shown = [...lines.filter(concernsGoogle), ...lines.filter((line) => !concernsGoogle(line))].slice(
      0,
      LINES_SHOWN,
    );
    const lists = (['added', 'removed'] as const).flatMap((kind) => {
      const own = lines.filter((line) => line.change === kind && shown.includes(line));
      return own.length > 0 ? `${kind} ${own.map(describeLine).join(', ')}` : [];
    });
    if (lines.length > shown.length) lists.push(`and ${formatNumber(lines.length - shown.length)} more`);
    report({
      subject,
      sitemap: location,
      line: shown.find(({ line }) => line)?.line,
      message: `${subject} has ${isGone ? 'gone' : 'changed'}: ${lists.join('; ')}`,
      ...(!(isLikeForLike && lines.some(concernsGoogle)) && { severity: 'info' }),
    });
  },
  failing: site('Disallow: /images/\n'),
  passing: site('# Ask the shop team before you change this file.\n'),
});

function concernsGoogle({ field, value, agents }: RobotsLine): boolean {
  const isGoogle = (agent: string): boolean => /^(\*$|googlebot)/i.test(agent);
  if (field === 'agent') return isGoogle(value);
  return field === 'sitemap' || (field !== 'other' && agents.some(isGoogle));
}

function describeLine({ text, field, agents }: RobotsLine): string {
  const isForSome = agents.length > 0 && !agents.includes('*') && field !== 'agent' && field !== 'sitemap';
  return `"${clip(text, 200)}"${isForSome ? ` for ${clip(agents.join(', '), 60)}` : ''}`;
}
