import { type Dialect, joinLocation, joinPath, type Rule } from '../rule.js';
import { asComments } from './syntax.js';

// The `_redirects` file, as Netlify and Cloudflare each read it. Neither has an escape for `*` or `:`.

const CLOUDFLARE = { lines: 2000, patterns: 100, lineLength: 1000 };
const NETLIFY_WILDCARD = /\*(\/|$)|\/[:/]/;
const CLOUDFLARE_WILDCARD = /\*|:[a-z]/i;
/** Netlify compares decoded values, and takes one that starts with a colon for a placeholder. */
const NETLIFY_PARAMETER = /^[\w.~-]+=(?!:)[^\s\p{C}#\ufffd]+$/u;

const nameOf = (nth: number): string => `:part${nth}`;

/** Both compare escapes by their letters, and WordPress, for one, writes them in lower case. */
function spellingsOf(rule: Rule): string[] {
  const path = joinPath(rule, String, (_, nth) => nameOf(nth));
  return [...new Set([path, path.replace(/%[\dA-F]{2}/g, (escape) => escape.toLowerCase())])];
}

export const netlify: Dialect = {
  name: 'Netlify',
  placement: ['Paste this at the top of _redirects, which must end up in the published folder.'],
  queries: 'by-parameter',
  hasDomains: true,
  comparedAs: (path) => path.toLowerCase().replace(/\/+$/, ''),
  needsWholeSegments: true,
  yieldsToFiles: true,
  many: {
    lines: 10_000,
    price: 'Netlify advises against so many, and the deploy may fail. The most clicked come first.',
  },
  write(rule) {
    const { origin = '', query = '' } = rule;
    const parameters = [...new URLSearchParams(query)].map((pair) => pair.join('='));
    const names = new Set(parameters.map((one) => one.split('=')[0]));
    if (
      names.size < parameters.length ||
      (query && names.size === 0) ||
      !parameters.every((one) => NETLIFY_PARAMETER.test(one))
    )
      return undefined;
    if (rule.texts.some((text) => NETLIFY_WILDCARD.test(text))) return undefined;
    const location = joinLocation(rule, String, nameOf);
    // The old query is passed on unless the target has one, if only an empty one.
    const to = query && !location.includes('?') ? `${location}?` : location;
    // The same path often has a file, with another query or on the new domain.
    const status = rule.isForced || query || origin ? '301!' : '301';
    return [...new Set([origin, origin.replace(/^http:/, 'https:')])].flatMap((start) =>
      spellingsOf(rule).map((path) => [start + path, ...parameters, to, status].join(' ')),
    );
  },
  assemble: ({ exact, patterns }, comments) => [...asComments(comments), ...exact, ...patterns],
};

export const cloudflare: Dialect = {
  name: 'Cloudflare',
  placement: [...netlify.placement, 'Delete any older rule for the same path, since Cloudflare ignores it.'],
  queries: 'none',
  hasDomains: false,
  otherWay: "Cloudflare's Bulk Redirects and Redirect Rules can do more, and --format redirects gives the table.",
  room(host, wanted) {
    const lines = CLOUDFLARE.lines - (host?.redirects ?? 0);
    // Cloudflare counts every rule below the first pattern towards the limit for patterns, the user's own too. So if
    // the user may have many, patterns are written only where the plain rules would not fit.
    const half = CLOUDFLARE.patterns / 2;
    const own = host?.redirects ?? Infinity;
    return { lines, patterns: own <= half ? CLOUDFLARE.patterns - own : wanted > lines ? half : 0 };
  },
  write(rule) {
    const to = joinLocation(rule, String, nameOf);
    const isTakenForLoop = rule.texts.at(-1)?.endsWith('/') && /^\/(.*\/)?index(\.html)?$/.test(to);
    if (isTakenForLoop || /^http:|^\/[^?]*\/\//.test(to)) return undefined;
    if (rule.texts.some((text) => CLOUDFLARE_WILDCARD.test(text) || text.startsWith('//'))) return undefined;
    // Its runtime escapes a caret in a request, and its parser does not in a rule.
    const paths = new Set(spellingsOf(rule).flatMap((path) => [path, path.replaceAll('^', '%5E')]));
    const lines = [...paths].map((path) => `${path} ${to} 301`);
    return lines.some(({ length }) => length > CLOUDFLARE.lineLength) ? undefined : lines;
  },
  assemble({ exact, patterns }, comments) {
    const caution = `Cloudflare reads only ${CLOUDFLARE.patterns} rules from here on. Keep your own rules without * or :name above this line.`;
    return [...asComments(comments), ...exact, ...asComments(patterns.length > 0 ? [caution] : []), ...patterns];
  },
};

/** What both hosts read alike. */
export const shared: Dialect = {
  ...cloudflare,
  name: 'Netlify or Cloudflare',
  placement: [...cloudflare.placement, 'With --hosting netlify, a rule also wins over a page that is still there.'],
  otherWay: 'With --hosting netlify, the rules can do more.',
  comparedAs: netlify.comparedAs,
  needsWholeSegments: true,
  write: (rule) => netlify.write(rule) && cloudflare.write(rule),
};
