import { parseW3cDate } from '../../model/dates.js';
import { parseLenientDate } from '../../model/lenient-date.js';
import { type Attributes, collapseSpaces } from './tags.js';

/** A name before a colon is a crawler's only if one of these follows. Otherwise it is a rule with a value. */
const ADDRESSED =
  /^(?!max-)([a-z_*][\w*-]*)\s*:\s*((?:no[a-z]+|all|index[a-z]*|follow|archive|max-[a-z-]+|unavailable_after)\b.*)$/s;
const ZONE_NAME = /(?<=:\d\d(?: ?[ap]m)?) [a-z/_]+$/;
const EVERY_CRAWLER = ['googlebot', 'robots', '*'];
/** In seconds. Pages refresh after a longer wait to end a session, and nobody waits that long to be led elsewhere. */
const LONGEST_REDIRECT_DELAY = 30;

export interface RobotsRules {
  /** The crawlers that may not index the page. `googlebot` also stands for a rule that names none. */
  noindex: Set<string>;
  nofollow: boolean;
}

/**
 * Reads one `X-Robots-Tag` header, or the content of the meta tag that has the name `metaName`. In a header a
 * crawler's name holds for the rules that follow it. A meta tag has named its crawler already, so there it does not.
 */
export function robotsRules(text: string, now: number, metaName?: string): RobotsRules {
  const rules: RobotsRules = { noindex: new Set(), nofollow: false };
  // With single spaces, no pattern below can try each place in a long run of them.
  const parts = collapseSpaces(text).split(',');
  let usual = metaName ?? 'googlebot';
  for (const [at, part] of parts.entries()) {
    const whole = part.trim().toLowerCase();
    const [, named = usual, rule = whole] = ADDRESSED.exec(whole) ?? [];
    if (metaName === undefined) usual = named;
    const crawler = EVERY_CRAWLER.includes(named) ? 'googlebot' : named;
    // `max-image-preview: none` is not `none`.
    const words = rule.replace(/ ?: ?/g, ':').split(/[ ;]+/);
    const expiry = /(?:^|[\s;])unavailable_after\s*:([^;]*)/.exec(rule)?.[1];
    const expired = expiry !== undefined && hasPassed([expiry, ...parts.slice(at + 1, at + 4)], now);
    if (expired || words.includes('noindex') || words.includes('none')) rules.noindex.add(crawler);
    rules.nofollow ||= crawler === 'googlebot' && (words.includes('nofollow') || words.includes('none'));
  }
  return rules;
}

/** A date may have commas, after its weekday or around its year, so the longest run of parts that is a date counts. */
function hasPassed(parts: string[], now: number): boolean {
  for (let count = parts.length; count > 0; count--) {
    const text = collapseSpaces(parts.slice(0, count).join(' '));
    // A zone by a name such as CET is taken for UTC, which is hours off at most.
    const date =
      parseLenientDate(text) ?? parseLenientDate(text.replace(ZONE_NAME, '')) ?? parseW3cDate(text.toUpperCase());
    if (date) return date.end < now;
  }
  return false;
}

/** The URL that a meta refresh or a `Refresh` header redirects to, as in `0; url=/new`. */
export function refreshTarget(content: string): string | undefined {
  const [, delay = '', address = ''] = /^\s*([\d.]+)[\s;,]+(?:url\s*=\s*)?(.*)$/is.exec(content) ?? [];
  if (parseFloat(delay) > LONGEST_REDIRECT_DELAY) return undefined;
  const rest = address.trim();
  return (/^['"]/.test(rest) ? rest.slice(1).split(rest.charAt(0), 1)[0] : rest) || undefined;
}

/** The links of a `Link` header (RFC 8288), each as the attributes that a `link` element would have. */
export function headerLinks(header: string): Attributes[] {
  const links: Attributes[] = [];
  for (const [, href, name, quoted, bare] of header.matchAll(
    /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;,\s]*))/g,
  )) {
    const last = links.at(-1);
    if (href !== undefined) links.push({ href });
    else if (last && name) last[name.toLowerCase()] ??= quoted ?? bare;
  }
  return links;
}
