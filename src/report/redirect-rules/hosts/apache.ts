import { escapePattern } from '../../../model/pattern.js';
import { type Dialect, hostOf, joinLocation } from '../rule.js';
import { asComments, REFUSED_ESCAPE, requestLinePattern } from './syntax.js';

/** Apache refuses the whole file for one line of more than 8,190 characters. */
const LINE_LENGTH = 8000;
/** It answers 404 to an escaped slash, and 403 to a name that no file could have, before it reads the rules. */
const UNREACHABLE = /%2F|\/(?:%..|[^/%]){256}/;

export const apache: Dialect = {
  name: 'Apache',
  placement: ['Paste this at the top of the site\'s .htaccess, above any other rule and above "# BEGIN WordPress".'],
  queries: 'exact',
  hasDomains: true,
  listLength: 3000,
  many: {
    lines: 1000,
    price: 'Apache reads a .htaccess anew for every request, so put them into the <VirtualHost> if you can.',
  },
  write(rule) {
    const { origin, query, texts } = rule;
    if (texts.some((text) => REFUSED_ESCAPE.test(text) || UNREACHABLE.test(text))) return undefined;
    const location = joinLocation(
      rule,
      // Apache fills in `${NAME}` from its environment as it reads the file, even after a backslash.
      (text) => text.replace(/[\\$%{]/g, '\\$&'),
      (nth) => `%${nth}`,
    );
    const lines = [
      ...(origin === undefined ? [] : [`RewriteCond %{HTTP_HOST} ^${escapePattern(hostOf(origin))}$ [NC]`]),
      `RewriteCond %{THE_REQUEST} ^\\S+\\s${requestLinePattern(rule, '\\s')}`,
      // A backslash at the end would escape the space after it.
      `RewriteRule ^ ${location.endsWith('\\') ? `"${location}"` : location} [R=301,L,NE${query ? ',QSD' : ''}]`,
    ];
    return lines.some(({ length }) => length > LINE_LENGTH) ? undefined : [lines.join('\n')];
  },
  assemble: ({ exact, patterns }, comments) =>
    [asComments(comments), '<IfModule mod_rewrite.c>', 'RewriteEngine On', exact, patterns, '</IfModule>'].flat(),
};
