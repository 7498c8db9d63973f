import { integer, list, oneOf, pairs, positiveNumber, text } from '../kinds.js';
import { defineTable, FETCHING } from '../option.js';

/** How a run fetches. */
export const REQUEST_OPTIONS = defineTable('requests', FETCHING, {
  concurrency: {
    kind: integer({ min: 1, max: 1000 }),
    help: 'How many requests may be open to one host at once. Default: 4 on a public host, 8 on a private one.',
  },
  rate: {
    kind: positiveNumber('<n>'),
    help: 'Requests a second for each host. Default: 10 on a public host, no limit on a private one.',
  },
  timeout: { kind: positiveNumber('<seconds>'), help: 'Seconds for one whole response.', default: 30 },
  headers: {
    kind: pairs((z) => z.record(z.string(), z.string()), {
      helpValue: "'<name>: <value>'",
      example: "'Authorization: Bearer ${TOKEN}'",
      separator: ':',
    }),
    help: 'Send this header, to targets and map destinations only. ${NAME} is read from the environment.',
    flag: 'header',
  },
  userAgent: {
    kind: text('<text>'),
    help: 'The User-Agent of every request. Default: sitemapctl/<version> (sitemap checker).',
  },
  allowHost: { kind: list('<host or origin>'), help: 'Let the run contact this host too, even at a private address.' },
  trailingSlash: {
    kind: oneOf(['redirect', 'ignore']),
    help: "What a folder's host does with /a when only a/index.html exists.",
    default: 'redirect',
    commands: ['audit'],
    group: 'site',
  },
});
