import { relative, sep } from 'node:path';
import { type Hosted, isPermanent } from '../model/hosting.js';
import { resolveAddress } from '../model/url.js';
import { robotsRules } from '../parse/html/directives.js';
import type { HostAnswer, StaticAnswer } from './hosting/host.js';

// Which answer counts, where a folder fits several hosts.

export const INDEXING_HEADERS = ['x-robots-tag', 'link', 'refresh'];

/** A host's answer, with the rules and assumptions behind it. */
export type Explained = HostAnswer & { hosted?: Hosted };

interface Question {
  url: string;
  folder: string;
  /** The folder is a single-page app, so that a fallback is the page that a URL is meant to get. */
  isApp: () => boolean;
}

/**
 * Picks the best answer, since only what is wrong on every host is a fault. If just some of the hosts would serve the
 * page, the answer is marked as undecided.
 */
export function chooseAnswer(all: readonly { host: string; answer: Explained }[], question: Question): Explained {
  const { url, folder, isApp } = question;
  const rankOf = ({ answer }: { answer: Explained }): number => rank(answer, isApp);
  const best = all.reduce((chosen, one) => (rankOf(one) < rankOf(chosen) ? one : chosen));
  const { answer } = best;
  const differ = (heedsPermanence: boolean): boolean =>
    new Set(all.map((one) => meaningForEngines(one.answer, url, heedsPermanence))).size > 1;
  if (all.length === 1 || 'unchecked' in answer || !differ(true)) return answer;
  const answers = all.map((one) => ({ host: one.host, answer: describe(one.answer, url, folder) }));
  const hosted: Hosted = { ...answer.hosted, answers };
  if (!differ(false)) hosted.differInPermanence = true;
  if (answer.file && all.every((one) => 'file' in one.answer && one.answer.file === answer.file))
    hosted.differInHeaders = true;
  if (rankOf(best) === 0) hosted.undecided = true;
  return { ...answer, hosted };
}

/**
 * Lower is better, and 0 is an indexable page. A catch-all page is worst, since it would hide that the page is missing.
 */
function rank(answer: Explained, isApp: () => boolean): number {
  if ('unchecked' in answer) return 1;
  if (answer.hosted?.fallback && !isApp()) return 4;
  if (answer.status !== 200) return 3;
  return isNoindex(answer) ? 2 : 0;
}

function isNoindex({ headers = [] }: StaticAnswer): boolean {
  return headers.some(
    ({ name, value }) => name === 'x-robots-tag' && robotsRules(value, Date.now()).noindex.has('googlebot'),
  );
}

/** Equal for answers that mean the same to a search engine. */
function meaningForEngines(answer: Explained, url: string, heedsPermanence: boolean): string {
  if ('unchecked' in answer) return 'unchecked';
  const { status, location, file } = answer;
  if (location !== undefined)
    return `${resolveAddress(location, url)?.href ?? ''} ${heedsPermanence && isPermanent(status) ? 'for good' : ''}`;
  const canonical = answer.headers?.find(
    ({ name, value }) => name === 'link' && /canonical|hreflang/i.test(value),
  )?.value;
  return [status, file, file && isNoindex(answer), canonical].join(' ');
}

/** Words an answer to follow a host's name, as in "Netlify answers 404". */
function describe(answer: Explained, url: string, folder: string): string {
  if ('unchecked' in answer) return `leaves it open, as ${answer.unchecked}`;
  const { status, location, file, rule, headers = [] } = answer;
  const by = rule === undefined ? '' : ` (${rule})`;
  if (location !== undefined)
    return `redirects with ${status} to ${resolveAddress(location, url)?.href ?? location}${by}`;
  if (file === undefined) return `answers ${status}${by}`;
  const lines = headers.filter(({ name }) => INDEXING_HEADERS.includes(name));
  const added = lines.map((line) => ` with ${line.name}: ${line.value} (${line.rule})`).join(' and');
  return `serves ${relative(folder, file).split(sep).join('/')}${by}${added}`;
}
