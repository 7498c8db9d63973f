import { alternate, index, url, urlset } from '../../../src/checks/example.js';
import { crawl } from '../../../src/checks/logs/log-example.js';
import { audit, diff, lint } from '../../../src/index.js';
import { astroProject, withoutSlashes } from '../../support/built-project.js';
import { readTable } from '../../support/runs.js';
import { sandbox } from '../../support/sandbox.js';
import { serve } from '../../support/server.js';
import { canonicalTo, FR, html, numbered, redirectTo, UK } from '../../support/shop.js';

const BASES = { 'en-GB': UK, 'de-DE': `${UK}de/`, 'fr-FR': FR };
const ITEMS = numbered('p/', 10);
export const HELP = numbered(`${UK}help/q`, 14);

export const languageOf = (address) => Object.keys(BASES).findLast((code) => address.startsWith(BASES[code]));

const lastmod = (day = '2026-01-05') => `<lastmod>${day}</lastmod>`;
const pageAt = (address, { head = canonicalTo(address), words = `All about ${address.replace(/\W/g, ' ')}. ` } = {}) =>
  html(head, `<main><h1>About ${address.replace(/\W/g, ' ')}</h1><p>${words.repeat(12)}</p></main>`);

/** By URL, what a shop with three languages on two hosts answers: before a bad deploy, or after it. */
function publish(isAfter) {
  const answers = {};
  const entry = (address, ...children) => {
    answers[address] = pageAt(address);
    return url(address, ...children);
  };
  const itemsIn = (code) =>
    ITEMS.map((item) => {
      // The French page lacks its return link. Before the deploy, another one did.
      const isOneWay = code === 'fr-FR' && item === (isAfter ? 'p/2' : 'p/9');
      const codes = Object.keys(BASES).filter((other) => !isOneWay || other !== 'en-GB');
      const day = isAfter && code === 'en-GB' && ['p/7', 'p/8'].includes(item) ? '2026-06-10' : undefined;
      return entry(BASES[code] + item, lastmod(day), ...codes.map((other) => alternate(other, BASES[other] + item)));
    });
  const plain = [
    '',
    'about',
    'terms/',
    'offer',
    'copy',
    'blog/broken-links',
    ...(isAfter ? ['faq', 'leather-care'] : ['guides/leather-care']),
  ];
  const files = {
    'en.xml': [...itemsIn('en-GB'), ...plain.map((path) => entry(UK + path, lastmod()))],
    'de.xml': [...itemsIn('de-DE'), url(`${UK}about#a`), url(`${UK}about#b`), url('/relative'), url(`${UK}offer`)],
    ...(!isAfter && { 'help.xml': HELP.map((address, n) => entry(address, lastmod(n === 5 ? 'soon' : undefined))) }),
  };
  for (const [name, entries] of Object.entries(files)) answers[UK + name] = urlset(...entries);
  answers[`${UK}sitemap.xml`] = index(...Object.keys(files).map((name) => UK + name));
  answers[`${FR}sitemap.xml`] = urlset(...itemsIn('fr-FR'));
  for (const site of [UK, FR]) answers[`${site}robots.txt`] = `Sitemap: ${site}sitemap.xml\n`;
  for (const path of ['secret', 'original']) answers[UK + path] = pageAt(UK + path);
  delete answers[`${UK}p/0`];
  if (!isAfter) return answers;

  delete answers[`${UK}offer`];
  answers[`${UK}de/p/1`] = pageAt(`${UK}de/p/1`, { head: '<meta name="robots" content="noindex">' });
  answers[`${UK}p/3`] = redirectTo(`${UK}p/4`);
  answers[`${UK}copy`] = pageAt(`${UK}copy`, { head: canonicalTo(`${UK}original`) });
  answers[`${UK}p/6`] = pageAt(`${UK}p/6`, { words: 'Another text altogether, on straps. ' });
  answers[`${UK}p/7`] = pageAt(`${UK}p/7`, { words: 'Buckles are polished by hand here. ' });
  answers[HELP[0]] = redirectTo(`${UK}faq`);
  return answers;
}

/** A project in which one setting is behind all errors: its URLs are listed without the slash that they are served with. */
function auditProject(options) {
  const listed = [...withoutSlashes(), url(`${UK}e`)];
  return audit(astroProject({ listed }, { 'dist/e.html': pageAt(`${UK}e/`) }).dir, options);
}

/** The reports of several kinds of run, each with the rows of its `--format csv` and `--format pages`. */
export async function makeRichReports() {
  const box = sandbox();
  const servers = { [UK]: await serve(), [FR]: await serve() };
  const deploy = (answers) => {
    for (const [site, { routes }] of Object.entries(servers)) {
      for (const path of Object.keys(routes)) delete routes[path];
      for (const [address, answer] of Object.entries(answers))
        if (address.startsWith(site)) routes[address.slice(site.length - 1)] = answer;
    }
  };
  const live = { [UK]: servers[UK].url, [FR]: servers[FR].url };
  const auditShop = (options) => audit([`${UK}sitemap.xml`, `${FR}sitemap.xml`], { map: live, ...options });
  const lintShop = (options) => {
    for (const name of ['sitemap.xml', 'en.xml', 'de.xml']) box.write(`dist/${name}`, servers[UK].routes[`/${name}`]);
    return lint(box.path('dist'), options);
  };
  const diffShop = ({ format }) => diff(box.path('first.sqlite'), box.path('dist'), { format });
  const run = async (name, options, command = auditShop) => {
    const format = ['html', 'csv', ...(command === diffShop ? [] : ['pages', 'sqlite'])].map(
      (kind) => `${kind}=${box.path(`${name}.${kind}`)}`,
    );
    await command({ now: '2026-06-15T12:00:00Z', format, checks: { 'hreflang/x-default': 'off' }, ...options });
    const findings = readTable(box.path(`${name}.csv`));
    const pages = command === diffShop ? [] : readTable(box.path(`${name}.pages`));
    return { html: box.read(`${name}.html`), findings, pages };
  };
  const [history, baseline, before] = ['runs', 'baseline.json', 'first.sqlite'].map((name) => box.path(name));
  const google = {
    searchConsole: [
      box.write('Pages.csv', `Top pages,Clicks\n${UK}secret,9000\n${UK}p/0,30\n${UK}p/9,70\n${HELP[3]},8\n`),
    ],
    logs: [box.write('access.log', ['p/0', 'p/9', 'secret'].map((path) => crawl(12, UK + path)).join(''))],
  };

  deploy(publish(false));
  const now = '2026-06-01T00:00:00Z';
  await run('first', { history, now });
  await run('accepted', { baseline, updateBaseline: true, now });
  deploy(publish(true));
  const reports = {
    history: await run('history', { history, ...google }),
    sample: await run('sample', { sample: 8, against: before }),
    lint: await run('lint', { against: before, ...google }, lintShop),
    diff: await run('diff', {}, diffShop),
    project: await run('project', { hosting: 'netlify' }, auditProject),
  };
  delete servers[UK].routes['/de.xml'];
  return { ...reports, baseline: await run('baseline', { baseline, since: before }) };
}
