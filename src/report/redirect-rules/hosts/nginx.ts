import { escapePattern } from '../../../model/pattern.js';
import { type Dialect, hostOf, joinLocation } from '../rule.js';
import { asComments, REFUSED_ESCAPE, requestLinePattern } from './syntax.js';

/** nginx reads its config through a buffer of 4,096 bytes, which must hold any one value. */
const VALUE_LENGTH = 4000;
const WITH_HOST = '$sitemapctl_url';
const DOLLAR = '${modern_browser}';

/** What the rules need before them, by the variable that they use. */
const PREAMBLES = {
  [WITH_HOST]: [`set ${WITH_HOST} $http_host$request_uri;`],
  [DOLLAR]: [
    '# nginx has no escape for a dollar sign, and this is the one variable that a server block can fill with one.',
    'modern_browser unlisted;',
    'modern_browser_value "$";',
  ],
};

/**
 * A `map` of this size would need larger hash tables and a place in the `http` block. A `location` would lose to the
 * server's own rewrites, and keep nginx from starting if there is one for that path already.
 */
export const nginx: Dialect = {
  name: 'nginx',
  placement: [
    "Paste this at the top of the site's server block, above any rewrite, and outside any location.",
    'If nginx only passes requests on, --hosting can name the server behind it instead.',
  ],
  queries: 'exact',
  hasDomains: true,
  listLength: 2500,
  many: { lines: 5000, price: 'nginx tries them one by one for every request. The most clicked come first.' },
  write(rule) {
    const { origin, query, texts } = rule;
    if (texts.some((text) => REFUSED_ESCAPE.test(text))) return undefined;
    const host = origin === undefined ? '' : escapePattern(hostOf(origin));
    // Between quotes, two backslashes stand for one.
    const pattern = `^${host}${requestLinePattern(rule, '$')}`.replaceAll('\\\\', '\\\\\\\\');
    const location = joinLocation(
      rule,
      (text) => text.replace(/[\\$]/g, (sign) => (sign === '$' ? DOLLAR : '\\\\')),
      (nth) => `$${nth}`,
    );
    if (Math.max(pattern.length, location.length) > VALUE_LENGTH) return undefined;
    const passedOn = query === undefined && !location.includes('?') ? '$is_args$args' : '';
    return [`if (${host ? WITH_HOST : '$request_uri'} ~ "${pattern}") { return 301 "${location}${passedOn}"; }`];
  },
  assemble({ exact, patterns }, comments) {
    const rules = [...exact, ...patterns];
    const needed = Object.entries(PREAMBLES).filter(([variable]) => rules.some((rule) => rule.includes(variable)));
    return [...asComments(comments), ...needed.flatMap(([, lines]) => lines), ...rules];
  },
};
