import { basename } from 'node:path';

/** How the first comment of the rules begins. */
export const OPENING = 'Redirects by sitemapctl, for';

const HOST_FILE =
  /^(_redirects|\.htaccess|(vercel|firebase)\.json|(netlify|vercel)\.toml|(nginx|default|httpd|apache2)\.conf)$/i;
const RULE = /^\s*(Rewrite\w+|Redirect\w*|<\w+|location|rewrite|server|if|\/\S*)\s+\S|"redirects"\s*:/m;
const OWN_JSON = /^\{("hosting":\{)?"redirects":\[\n/;

/**
 * Whether a file that starts with this text holds rules that a host may be using. New rules lack those that work by
 * now, so they must never replace them. An earlier output under another name is only a report.
 */
export function isHostFile(path: string, start: string): boolean {
  if (HOST_FILE.test(basename(path))) return start.trim() !== '';
  return RULE.test(start) && !start.startsWith(`# ${OPENING}`) && !OWN_JSON.test(start);
}
