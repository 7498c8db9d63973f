import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, image, SITE, url } from '../example.js';
import { checkMedia, checkValues, checkWhereabouts } from './entry-rules.js';
import { describeMisplacement } from './misplacement.js';
import { shopSuite } from './suite-example.js';
import { checkDeclaration, checkFiles, checkRobots } from './suite-rules.js';

const selling = (...rest: string[]): CheckExample => ({
  files: shopSuite('SellRolex', url(`${SITE}sell/rolex`, '<changefreq>monthly</changefreq>', ...rest)),
  options: { layout: 'shop' },
});

export const layoutViolation = createCheck({
  id: 'layout/violation',
  title: 'The sitemaps depart from the layout',
  severity: 'error',
  requiredBy: 'house',
  why: 'Each file of a layout has one purpose. Whatever wrote these sitemaps no longer follows it: for example, a page is in the wrong file, a list of new arrivals keeps growing, or a file has media that it should not.',
  remedy: 'Generate the sitemaps again with this layout, or change the layout in the config to say what is meant.',
  needs: ['sitemap', 'layout', 'absent-records'],
  failing: selling(image(`${SITE}rolex.jpg`)),
  passing: selling(),
  file(file, report, { group: { newest = Infinity }, entriesSoFar }) {
    const { name, entries } = file;
    checkDeclaration(file, report);
    if (entriesSoFar > newest || entriesSoFar + entries <= newest) return;
    const total = formatNumber(entriesSoFar + entries);
    const verb = entriesSoFar > 0 ? 'brings its group to' : 'has';
    report({
      message: `${name} ${verb} ${total} entries, and the layout allows only the newest ${formatNumber(newest)}`,
    });
  },
  listing(listing, report, rules) {
    checkMedia(listing, rules, report);
    checkValues(listing, rules, report);
    checkWhereabouts(listing, rules, report);
  },
  site(_site, report, suite) {
    for (const file of suite.publicFiles) if (file.kind === 'index') checkDeclaration(file, report);
    checkFiles(suite, report);
    checkRobots(suite, report);
  },
  record(fault, report) {
    if (fault.kind === 'misplaced') report(describeMisplacement(fault.misplacement));
  },
});
