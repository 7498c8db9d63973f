/** Matches a parameter's name, with or without its value. */
export const TRACKING =
  /^(?:(?:utm|mtm|pk|hsa)_\w+|[a-z]*clid|msclkid|gclsrc|gad_\w+|[gw]braid|srsltid|mc_[ce]id|_g[al]|_hs(?:enc|mi)|mkt_tok|igshid)(?:=|$)/i;

/** A URL in normal form without the parameters that say where a visitor came from. They name no other page. */
export function withoutTracking(href: string): string {
  const mark = href.indexOf('?');
  if (mark < 0) return href;
  const kept = href
    .slice(mark + 1)
    .split('&')
    .filter((pair) => !TRACKING.test(pair));
  return href.slice(0, mark) + (kept.length > 0 ? `?${kept.join('&')}` : '');
}
