// Times the writing of redirect rules for 200,000 old URLs, for each host and three kinds of move.
//
//   node bench/redirect-rules.js [number of URLs] [host]
import { createJiti } from 'jiti';

const [count = '200000', only] = process.argv.slice(2);
const { DIALECTS, writeRules } = await createJiti(import.meta.url).import(
  '../src/report/redirect-rules/write-rules.ts',
);

const SITE = 'https://www.shop.example';
const MOVES = {
  'one pattern': (n) => [`/${2000 + (n % 25)}/${10 + (n % 3)}/post-${n}/`, `/journal/post-${n}/`],
  'many folders': (n) => [`/products/item-${n}`, `/range-${n % 2000}/item-${n}`],
  'no pattern': (n) => [n % 2 ? `/?p=${n}` : `/catalogue/${n}.html`, `/p/${(n * 7919).toString(36)}x/`],
};

for (const [kind, pathsOf] of Object.entries(MOVES)) {
  const oldUrls = Array.from({ length: Number(count) }, (_, n) => {
    const [url, suggestedUrl] = pathsOf(n).map((path) => SITE + path);
    return { url, verdict: 'dead', status: 404, suggestedUrl, confidence: 'high' };
  });
  const listed = () => [`${SITE}/`, ...oldUrls.map(({ suggestedUrl }) => suggestedUrl)];
  for (const [host, dialect] of Object.entries(DIALECTS).filter(([name]) => name === (only ?? name))) {
    const before = process.cpuUsage();
    const { text } = writeRules({ oldUrls, siteUrls: [`${SITE}/`], listed, otherPages: [] }, dialect);
    const { user, system } = process.cpuUsage(before);
    console.log(`${kind}, ${host}: ${text.length} lines, ${((user + system) / 1e6).toFixed(1)} s of CPU`);
  }
}
console.log(`At most ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
