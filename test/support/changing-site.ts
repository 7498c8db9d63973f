import { CrawlPlan } from '../../src/crawl/plan.js';
import { addFaults, addPage, estimateShare, noSums } from '../../src/results/estimate.js';
import { stableHash } from '../../src/store/hash.js';

export const BASE = 'https://www.shop.example/';
const DAY = 24 * 3600;
export const clockOf = (night) => Date.UTC(2026, 5, 1, 2) / 1000 + night * DAY;

/** Shares of the site for each night, but for `faulty`, which is that of the start, and `mended`, of the faults found. */
const ORDINARY = { faulty: 0.01, breaks: 0.0005, mended: 0.1, edited: 0.01, replaced: 0.003, outages: 0.15 };

export const KINDS_OF_SITE = {
  ordinary: ORDINARY,
  'rare faults': { ...ORDINARY, faulty: 0.002, breaks: 0.0002, edited: 0.001, replaced: 0.0005, outages: 0 },
  'more faults than the sample': { ...ORDINARY, faulty: 0.2, mended: 0.005 },
  'every date moves': { ...ORDINARY, stamped: () => true },
  'the dates of one section move': { ...ORDINARY, stamped: ({ template }) => template === `${BASE}t0/*` },
  'a flood of new URLs': { ...ORDINARY, replaced: 0.06 },
};

/**
 * A site of 60 templates of very unequal size. Faults come at random, with edits, with new pages and for much of one
 * template at once. Only those that an audit has found get mended one by one, so the others pile up unseen.
 */
export function createSite(count, kind, seed) {
  let state = stableHash(`site ${seed}`);
  const random = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  const pickTemplate = () => `${BASE}t${Math.floor(60 * random() ** 5)}/*`;
  let serial = 0;
  const createPage = (night, risk) => {
    const template = pickTemplate();
    const href = template.replace('*', `p${serial++}`);
    return {
      href,
      template,
      lastmod: (clockOf(night) - DAY) * 1000,
      isBroken: random() < risk,
      downUntil: -1,
      night,
      visit: undefined,
      wasFaulty: false,
      isReached: false,
    };
  };
  const pages = Array.from({ length: count }, () => createPage(0, kind.faulty));
  let tonight = 0;
  const advance = () => {
    tonight++;
    const outage = random() < kind.outages && { template: pickTemplate(), share: random() / 2, nights: random() * 8 };
    for (const [at, page] of pages.entries()) {
      const isEdited = random() < kind.edited;
      if (isEdited || kind.stamped?.(page)) page.lastmod = (clockOf(tonight) - 3600) * 1000;
      if (page.wasFaulty && random() < kind.mended) page.isBroken = false;
      if (random() < (isEdited ? 0.03 : kind.breaks)) page.isBroken = true;
      if (outage && outage.template === page.template && random() < outage.share)
        page.downUntil = tonight + outage.nights;
      if (random() < kind.replaced) pages[at] = createPage(tonight, 0.05);
    }
  };
  return { pages, advance, isFaulty: (page) => page.isBroken || page.downUntil >= tonight };
}

/**
 * One night of the real plan and the real estimate. What a run file would carry is kept on the pages themselves, and no
 * request is made. Gives the pages that were fetched, and the estimate.
 */
export function auditInMemory({ pages, isFaulty }, night, sample, seed) {
  const listings = pages.map(({ href, template, lastmod }, id) => {
    return { id, first: id, href, template, lastmod, alternates: [] };
  });
  let found = -1;
  const store = { count: pages.length, listings: () => listings, find: () => found };
  const read = (see) => {
    for (found = 0; found < pages.length; found++) if (pages[found].visit) see(pages[found].visit);
  };
  const set = { store, access: { web: { reach: () => true }, staging: true } };
  const plan = new CrawlPlan(set, { sample, seed, earlier: night > 0 ? { name: `night ${night}`, read } : undefined });

  const sums = { ...noSums(), pools: plan.poolSizes?.map((urls) => ({ ...noSums(), urls })) };
  const fetched = [];
  for (const [id, page] of pages.entries()) {
    const { href } = page;
    const lastmod = page.lastmod / 1000;
    page.visit ??= { href, lastmod, listed: night > 0 ? clockOf(night) : undefined };
    if (!plan.has(id)) continue;
    fetched.push(page);
    page.wasFaulty = isFaulty(page);
    page.visit = { href, lastmod, asked: clockOf(night), fault: page.wasFaulty ? 'error' : undefined };
    addPage(sums, plan.poolOf(id), plan.weightOf(id));
    if (page.wasFaulty) addFaults(sums, plan.poolOf(id), plan.weightOf(id), 'page/status', []);
  }
  return { fetched, estimate: estimateShare('page/status', sums) };
}

/** `audit` gets the site and the night, and gives what `auditInMemory` does. */
export async function watchSite(site, nights, audit) {
  const log = [];
  for (let night = 0; night < nights; night++) {
    if (night > 0) site.advance();
    const { fetched, estimate } = await audit(site, night);
    for (const page of fetched) page.isReached = true;
    log.push({
      requests: fetched.length,
      estimate,
      truth: site.pages.filter(site.isFaulty).length / site.pages.length,
      /** Of the URLs that have been listed from the start. */
      unreached: site.pages.filter((page) => page.night === 0 && !page.isReached).length,
      /** In nights, among those that came later. */
      longestWait: site.pages.reduce(
        (most, page) => (page.night && !page.isReached ? Math.max(most, night - page.night + 1) : most),
        0,
      ),
    });
  }
  return log;
}
