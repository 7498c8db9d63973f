// A random move with hostile URLs, and what must hold once its rules are in place. The property test puts it to the
// models of the hosts, and scripts/compare-redirect-rules.js to their servers.
import { unescape } from 'node:querystring';
import { createDice } from '../../../scripts/host-trials.js';
import { parseAddress, resolveAddress } from '../../../src/model/url.js';
import { buildRules } from '../../../src/report/redirect-rules/build-rules.js';
import { loosen } from '../../../src/report/redirect-rules/rule.js';
import { DIALECTS, writeRules } from '../../../src/report/redirect-rules/write-rules.js';

export const SITE = 'https://www.shop.example';
const OLD_SITE = 'https://old.example';

const HOSTILE = [
  ...[' ', '"', "'", '$', '$1', '$uri', '%25', '%', '%1', '%{HTTP_HOST}', '*', ':name', ':splat', ':1', ':', ';', '{'],
  ...[
    '}',
    '(',
    ')',
    '(a|b)',
    '%23',
    '%3F',
    '%5C',
    '%2F',
    '+',
    '&',
    '=',
    '%0D%0A',
    '%0A',
    '%09',
    '[',
    ']',
    '^',
    '|',
    '!',
  ],
  ...['@', ',', '~', '.', '.*', 'é', 'Ü', '日本', '😀', '%E9', '//', '<b>', '`'],
];
const QUERIES = ['p=1', 'p=12', 'p=1&page=2', 'id=a+b', 'q=é', 'q=$1', 'a=(b', 'x', 'x=', 'a=\\', 'a=%22;}', 'q=%0A'];
const SHAPES = [
  [(name) => `/${name}`, (name) => `/${name}/`],
  [(name) => `/${name}/`, (name) => `/${name}/`],
  [(name) => `/${name}.html`, (name) => `/${name}/`],
  [(name) => `/item-${name}.html`, (name) => `/${name}/`],
  [(name, n) => `/${2020 + (n % 3)}/0${1 + (n % 5)}/${name}/`, (name) => `/${name}/`],
  [(name, n) => `/part${n % 3}/${name}/index.html`, (name, n) => `/part${n % 3}/${name}/`],
];

const href = (text) => parseAddress(text).href;

export function createMoveTrial(seed, hosting) {
  const { pick, times, path } = createDice(seed);
  const [oldUrls, listed] = [new Map(), new Set([`${SITE}/`, `${SITE}/?lang=de`])];
  const add = (url, fields) => oldUrls.set(href(url), { url: href(url), verdict: 'dead', status: 404, ...fields });
  const move = (url, target, fields = {}) => {
    listed.add(href(target));
    add(url, {
      ...pick({ suggestedUrl: href(target), confidence: 'high' }, { verdict: 'off-plan', expectedUrl: href(target) }),
      ...fields,
    });
  };
  const word = () => times(pick(1, 2, 3), () => pick('', 'a', 'B') + pick(...HOSTILE)).join('') + pick('', 'z');

  times(40, (_, n) => move(`${SITE}/odd${n % 4}/${word()}`, `${SITE}/plain/${n}/`));
  times(20, (_, n) => move(`${SITE}/tame/${n}x`, `${SITE}/new${n}/${word()}`));
  times(4, (_, n) => move(`${SITE}/ask/${n}x`, `${SITE}/find/?${pick(...QUERIES)}`));
  times(12, (_, n) => move(`${SITE}${pick('/', '/index.php', '/tame/1x')}?${pick(...QUERIES)}`, `${SITE}/post/${n}x/`));
  // These draw on few words, so that sources and targets often differ only in what a host ignores.
  times(60, () => move(SITE + path(), SITE + path(), { status: 302 }));
  times(5, () => move(OLD_SITE + path(), `${SITE}/plain/1/`));
  const assets = ['/robots.txt', '/sitemap.xml'];
  const vacated = [];
  for (let family = 0; family < 6; family++) {
    const [from, to] = pick(...SHAPES);
    const [origin, folder] = [pick(SITE, SITE, SITE, OLD_SITE), `/was${family}`];
    const nameOf = pick(
      (n) => `${n}`,
      (n) => `name-${n}`,
      (n) => `né-${n}`,
      (n) => `v${n}.1`,
    );
    times(pick(5, 30, 230), (_, n) =>
      move(origin + folder + from(nameOf(n), n), `${SITE}/now${family}${to(nameOf(n), n)}`),
    );
    const odd = (n) => origin + folder + from(nameOf(n), n);
    const asset = `${folder}/hero.png`;
    pick(
      () => undefined,
      () => undefined,
      () => move(odd(900), `${SITE}/plain/2/`),
      () => add(odd(901), { suggestedUrl: `${SITE}/plain/2/`, confidence: 'medium' }),
      () => add(odd(902), { verdict: 'gone', status: 410 }),
      () => add(odd(903), { verdict: 'moved', status: 301, finalUrl: `${SITE}/plain/3/` }),
      () => origin === SITE && listed.add(href(odd(904))),
      () => assets.push(asset),
    )();
    if (!assets.includes(asset)) vacated.push(`${folder}/`);
  }
  for (const url of listed) oldUrls.delete(url);
  const folders = [...listed].map((url) => url.slice(SITE.length)).filter((one) => /^(?!\/now)[\w/-]*\/$/.test(one));
  // Without force, Netlify lets a file answer under its other spellings.
  const pages = new Set(hosting === 'shared' ? folders.map((folder) => loosen(SITE + folder)) : []);
  for (const url of oldUrls.keys()) if (pages.has(loosen(url))) oldUrls.delete(url);
  const input = {
    oldUrls: [...oldUrls.values()],
    siteUrls: [`${SITE}/`],
    listed: () => listed,
    otherPages: [`${SITE}/sitemap.xml`],
    // The files of a live site are not known.
    host: pick({ hostings: [hosting] }, { hostings: [hosting], vacated, redirects: 0 }),
  };
  return {
    ...withRules(input, hosting),
    spared: [...listed, ...assets.map((asset) => SITE + asset)],
    /** Files for the folder: the assets, and pages on which a careless rule would loop. */
    files: [...assets, ...folders.map((folder) => `${folder}index.html`)],
  };
}

/** Long URLs that share no pattern. */
export function createLargeTrial(count, hosting) {
  const oldUrls = Array.from({ length: count }, (_, n) => ({
    url: `${SITE}/catalogue/${'a-long-name-'.repeat(8)}${n}.html`,
    verdict: 'off-plan',
    status: 404,
    expectedUrl: `${SITE}/p/${(n * 7919).toString(36)}x/`,
  }));
  const listed = () => oldUrls.map(({ expectedUrl }) => expectedUrl);
  return { ...withRules({ oldUrls, siteUrls: [`${SITE}/`], listed, otherPages: [] }, hosting), files: ['/index.html'] };
}

function withRules(input, hosting) {
  const text = `${writeRules(input, DIALECTS[hosting]).text.join('\n')}\n`;
  return { input, text, built: buildRules(input, DIALECTS[hosting]) };
}

/**
 * `ask` gives the status and the `Location` for a URL, and `askBare` the same without the rules. Gives what is wrong, and
 * how many URLs were asked for.
 */
export async function judgeMoveTrial({ input, built, spared }, hosting, ask, askBare) {
  const faults = [];
  const counts = { redirected: 0, spared: 0, leftOut: 0 };
  const leftOut = new Set([...built.leftOut.byReason.values()].flat());
  const summarize = async (how, url) => {
    const { status, location } = await how(url);
    return location ? `${status} ${resolveAddress(location, url)?.href}` : String(status);
  };
  const requireSpared = async (url, allowed) => {
    const [now, before] = [await summarize(ask, url), await summarize(askBare, url)];
    counts.spared++;
    if (now !== before && now.slice(4) !== allowed) faults.push(`${url} gave ${before}, and now gives ${now}`);
  };
  // These two have no way to quote some characters of a target, which they get as escapes.
  const spell = ['vercel', 'firebase'].includes(hosting) ? unescape : String;
  for (const { url, expectedUrl, suggestedUrl, confidence, finalUrl } of input.oldUrls) {
    const target = expectedUrl ?? (confidence === 'high' ? suggestedUrl : undefined);
    if (target === undefined) await requireSpared(url, finalUrl);
    else if (leftOut.has(url)) counts.leftOut++;
    else {
      const { query } = parseAddress(url);
      const passesOn = !['apache', 'nginx'].includes(hosting);
      const ends = [target, ...(passesOn ? [target + query] : [])].map(spell);
      for (const spelling of new Set([
        url,
        url.replace(/^[^?]*/, (start) => start.replace(/%[\dA-F]{2}/g, (one) => one.toLowerCase())),
      ])) {
        const answer = await summarize(ask, spelling);
        if (!/^30[18]/.test(answer) || !ends.includes(spell(answer.slice(4))))
          faults.push(`${spelling} should lead to ${target}, and gives ${answer}`);
      }
      counts.redirected++;
    }
  }
  for (const url of spared) await requireSpared(url);
  return { faults, counts };
}

/** The files of a project whose `dist` is served with these rules. */
export function hostFiles(hosting, text) {
  if (hosting === 'vercel') return { 'vercel.json': text || '{}' };
  if (hosting === 'firebase') {
    const { hosting: site } = JSON.parse(text || '{}');
    return { 'firebase.json': JSON.stringify({ hosting: { public: 'dist', ...site } }, null, 1) };
  }
  if (hosting === 'nginx') return { 'nginx.conf': `server {\n${text}root dist;\n}\n` };
  return { [hosting === 'apache' ? 'dist/.htaccess' : 'dist/_redirects']: text, 'dist/404.html': '' };
}
