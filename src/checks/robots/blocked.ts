import type { RobotsRule } from '../../model/robots.js';
import { parseAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';
import type { Remark } from '../report.js';

export const robotsBlocked = createCheck({
  id: 'robots/blocked',
  severity: 'error',
  requiredBy: 'google',
  source: 'robots',
  title: 'robots.txt blocks a listed URL or a sitemap',
  why: 'The sitemap asks Googlebot to fetch what robots.txt forbids it to.',
  remedy: 'Allow the URL in robots.txt, or stop listing it. On a staging host, --staging waives "Disallow: /".',
  needs: ['robots'],
  listing(page, report, set) {
    const file = set.robotsOf(page.origin);
    if (file?.state !== 'read' || !(file.robots.hasRules || page.hasNews)) return;
    const path = page.href.slice(page.origin.length);
    const forAll = file.robots.blocker(path);
    const rule = forAll ?? (page.hasNews ? file.robots.blocker(path, 'googlebot-news') : undefined);
    if (!rule) return;
    const crawler = forAll ? '' : ' for Googlebot-News';
    report({
      ...describeBlock(rule, file.location, `the URL${crawler}`),
      reason: `are blocked${crawler} by ${quote(rule.text)}`,
    });
  },
  judgesTwins: true,
  file(sitemap, report, set) {
    const address = parseAddress(sitemap.url ?? '');
    const file = address && set.robotsOf(address.origin);
    if (!address || file?.state !== 'read') return;
    const rule = file.robots.blocker(address.path + address.query);
    if (rule) report(describeBlock(rule, file.location, 'the sitemap itself'));
  },
  failing: disallowing('/watches'),
  passing: disallowing('/cart'),
});

function describeBlock({ text, line, runTogether }: RobotsRule, location: string, what: string): Remark {
  const message = `${quote(text)} on line ${line} of ${location} blocks ${what}.`;
  if (!runTogether) return { message };
  const { before, after } = runTogether;
  return {
    message: `${message} Two groups have run together: no rule stands between ${quote(before.text)} on line ${before.line} and ${quote(after.text)} on line ${after.line}.`,
    remedy: `Add the line "Allow: /" after line ${before.line} of robots.txt. Only an Allow or a Disallow ends a group; a blank line, Sitemap or Crawl-delay does not.`,
  };
}

function disallowing(path: string): CheckExample {
  const robots = `User-agent: *\nDisallow: ${path}\nSitemap: ${SITE}sitemap.xml\n`;
  return { files: { 'robots.txt': robots, 'sitemap.xml': urlset(url(`${SITE}watches`)) } };
}
