import { CANONICAL_LOOP } from '../checks/page/canonical-loop.js';
import { sum } from '../model/counter.js';
import { isSiteWide } from '../model/setting.js';
import { parseAddress } from '../model/url.js';
import type { Spelling, Symptom } from '../project/generator.js';
import {
  agreedOn,
  askFolder,
  type Diagnosis,
  type Evidence,
  type Fault,
  faultsOf,
  listPaths,
  publicUrlOf,
} from './evidence.js';

type Respelling = NonNullable<Symptom['spelling']>;

const WORDS: Record<Spelling, string> = { '/a': 'as /page', '/a/': 'as /page/', '/a.html': 'as /page.html' };

/** Most pages are listed with another closing slash or extension than they have. */
export async function diagnoseSlash(evidence: Evidence): Promise<Diagnosis | undefined> {
  const { set, site, pages } = evidence;
  const groups = new Map<string, { spelling: Respelling; faults: Fault[] }>();
  for (const fault of faultsOf(evidence, 'page/redirect', 'page/canonical', 'page/status')) {
    const spelling = await findRespelling(evidence, fault);
    if (!spelling) continue;
    const key = `${spelling.listed} ${spelling.served}`;
    groups.set(key, { spelling, faults: [...(groups.get(key)?.faults ?? []), fault] });
  }
  const size = ({ faults }: { faults: Fault[] }): number => sum(faults, ({ urls }) => urls);
  const [largest] = [...groups.values()].sort((a, b) => size(b) - size(a));
  if (!largest || !isSiteWide('slash', size(largest), pages)) return undefined;
  const { spelling, faults } = largest;
  const isListedOtherwise = ({ urls, examples }: Fault): boolean =>
    urls <= size(largest) &&
    examples.every(({ url = '' }) => set.store.find((split(url)?.stem ?? '') + spelling.listed.slice(2)) >= 0);
  const verb = faults.every(({ check }) => check === 'page/canonical') ? 'name themselves' : 'are served';
  return {
    title: `Pages are listed ${WORDS[spelling.listed]}, and ${verb} ${WORDS[spelling.served]}`,
    symptom: { siteUrl: publicUrlOf(site), spelling, paths: listPaths(site, faults) },
    faults: [...faults, ...faultsOf(evidence, 'page/unlisted').filter(isListedOtherwise)],
  };
}

async function findRespelling({ set }: Evidence, { check, reason, pages }: Fault): Promise<Respelling | undefined> {
  // In a canonical loop the sitemap is right, and the canonical link is wrong.
  if (check === CANONICAL_LOOP.check && reason === CANONICAL_LOOP.reason) return undefined;
  // A host that redirects /a.html to /a redirects /b/index.html to /b/. That would look like a second fault.
  const named = pages.filter(({ url }) => !url.endsWith('/index.html'));
  if (check !== 'page/status')
    return agreedOn((named.length > 0 ? named : pages).map(({ url, value }) => compare(url, value)));
  const { web } = set.access;
  const served = pages.map(async ({ url }) => {
    const servedAs = (await askFolder(web, url))?.hosted?.servedAs;
    return servedAs === undefined ? undefined : compare(url, URL.parse(servedAs, url)?.href);
  });
  return agreedOn(await Promise.all(served));
}

/** Undefined unless the two are spellings of one page. */
function compare(listedUrl = '', servedUrl = ''): Respelling | undefined {
  const [listed, served] = [listedUrl, servedUrl].map(split);
  if (!listed || listed.stem !== served?.stem || listed.spelling === served.spelling) return undefined;
  return { listed: listed.spelling, served: served.spelling };
}

function split(url: string): { stem: string; spelling: Spelling } | undefined {
  const address = parseAddress(url);
  if (!address) return undefined;
  const ending = /(?:\/index)?\.html$|\/$/.exec(address.path)?.[0] ?? '';
  const stem = address.origin + address.path.slice(0, address.path.length - ending.length);
  return { stem, spelling: ending === '' ? '/a' : ending === '/' ? '/a/' : '/a.html' };
}
