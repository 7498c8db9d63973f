import { basename } from 'node:path';

/** How the first comment of the rules begins. */
export const OPENING = 'Redirects by sitemapctl, for';

const HOST_FILE =
  /^(_redirects|\.htaccess|(vercel|firebase)\.json|(netlify|vercel)\.toml|(nginx|default|httpd|apache2)\.conf)$/i;
const RULE = /^\s*(Rewrite\w+|Redirect\w*|<\w+|location|rewrite|server|if|\/\S*)\s+\S|"redirects"\s*:/m;
const OWN_JSON = /^\{("hosting":\{)?"redirects":\[\n/;

/**
 * Whether a file that starts with this text holds rules that a host may be using. Such a file must never be
 * overwritten, because new rules leave out the redirects that work already. An earlier output of this format may be
 * overwritten, unless it has the name of a host's file.
 */
export function isHostFile(path: string, start: string): boolean {
  if (HOST_FILE.test(basename(path))) return start.trim() !== '';
  return RULE.test(start) && !start.startsWith(`# ${OPENING}`) && !OWN_JSON.test(start);
}
