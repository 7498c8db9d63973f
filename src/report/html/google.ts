import { describePeriod, type LogSummary, type SearchConsoleSummary } from '../../model/search.js';
import { counted, formatNumber } from '../../model/wording.js';
import { type Content, markup } from '../markup.js';
import { percent } from '../percent.js';
import { chart, type Datum } from './charts.js';
import type { Context } from './context.js';
import type { Census } from './data/census.js';
import type { Filter } from './data/filter.js';
import { LISTED_STATES } from './data/format.js';
import { figure, hashOf, type Section, short } from './parts.js';
import { STATE_NAMES, STATE_TONES } from './views/states.js';

const INDEX_STATES = 10;

/** What Search Console and the server's logs add, where the run was given them. */
export function googleSection({ result: { searchConsole, logs, coverage }, census }: Context): Section | undefined {
  if (!searchConsole && !logs) return undefined;
  const tiles = [searchConsole && clickFigures(searchConsole, census), logs && crawlFigures(logs, census)];
  const charts = census && [coverage.pagesChecked > 0 && landingsChart(census), indexingChart(census)];
  const sources = [
    searchConsole && 'Search Console, whose exports hold at most 1,000 URLs each',
    logs && "the server's logs",
  ];
  return {
    id: 'google',
    title: 'What Google does',
    tab: 'Google',
    lead: `From ${sources.filter(Boolean).join(', and from ')}.`,
    body: markup`<dl class="figures">${tiles}</dl><div class="grid">${charts}</div>`,
  };
}

/** "12 listed URLs", as a link to them. */
function urlsLink(count: number, filter: Filter, noun = 'listed URL'): Content {
  return count > 0 ? markup`<a href="${hashOf('urls', filter)}">${counted(count, noun)}</a>` : `0 ${noun}s`;
}

function clickFigures({ clicks, urls, listed }: SearchConsoleSummary, census: Census | undefined): Content {
  if (clicks === 0)
    return figure('URLs in Search Console', formatNumber(urls), `${formatNumber(listed)} of them listed`);
  if (!census) {
    const where = `on ${counted(urls, 'URL')}, of which ${formatNumber(listed)} listed`;
    return figure('Clicks from Google', formatNumber(clicks), where);
  }
  const [onListed, atStake] = [census.clicks.get('listed') ?? 0, census.clicks.get('faulty') ?? 0];
  const clicked = urlsLink(census.clicked.get('listed') ?? 0, { google: 'clicked' });
  const faulty = urlsLink(census.clicked.get('faulty') ?? 0, { google: 'clicked', faulty: 'yes' });
  const spread = onListed > 0 ? markup`${percent(onListed / clicks)} go to ${clicked}` : 'none go to a listed URL';
  const stake = atStake > 0 ? markup`${percent(atStake / clicks)} go to ${faulty}` : 'none go to a listed URL';
  return [
    figure('Clicks from Google', formatNumber(clicks), spread),
    figure('Clicks on faulty listed URLs', formatNumber(atStake), markup`${stake} with errors`, atStake > 0 && 'error'),
  ];
}

function crawlFigures({ from, to, crawls, verified }: LogSummary, census: Census | undefined): Content {
  const period = describePeriod({ from: Date.parse(from), to: Date.parse(to) });
  const { yes = 0, no = 0 } = census?.crawled ?? {};
  const visits = markup`${urlsLink(yes, { google: 'crawled' }, 'URL')} had a visit, ${urlsLink(no, { google: 'uncrawled' }, 'URL')} had none`;
  return [
    figure("Googlebot's requests", formatNumber(crawls), `${period}${verified ? '' : ', unverified'}`),
    yes + no > 0 && figure('Listed URLs crawled', percent(yes / (yes + no)), visits),
  ];
}

function landingsChart({ clicks, clicked }: Census): Content {
  const data = LISTED_STATES.filter((state) => clicks.has(state)).map((state): Datum => ({
    label: markup`${STATE_NAMES[state]} <small>${urlsLink(clicked.get(state) ?? 0, { google: 'clicked', state }, 'URL')}</small>`,
    count: clicks.get(state) ?? 0,
    tone: STATE_TONES[state],
  }));
  return chart('Where the clicks land', data, 'Clicks on listed URLs, by what the page does now.');
}

function indexingChart({ indexStates }: Census): Content {
  const data = indexStates
    .ranked()
    .slice(0, INDEX_STATES)
    .map(([indexState, count]): Datum => ({ label: short(indexState), count, tone: 'accent', filter: { indexState } }));
  return chart('What Search Console says', data, 'The listed URLs in the exports on page indexing.');
}
