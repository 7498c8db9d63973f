import { Flags } from '@oclif/core';
import { UsageError } from '../model/errors.js';
import { numberFlag, pairFlag, REPEATABLE } from './flags.js';

/** For every command that can make requests. */
export const requestFlags = {
  concurrency: Flags.integer({
    summary: 'Open requests for each host. Default: 4 on a public host, 8 on a private one.',
    helpValue: '<n>',
    min: 1,
    max: 1000,
  }),
  rate: numberFlag({
    summary: 'Requests a second for each host. Default: 10 on a public host, no limit on a private one.',
    helpValue: '<n>',
  }),
  timeout: numberFlag({ summary: 'Seconds for one whole response. Default: 30.', helpValue: '<seconds>' }),
  header: pairFlag(':', "'Authorization: Bearer ${TOKEN}'", {
    summary: 'Send to targets and map destinations only. ${NAME} is read from the environment. Repeatable.',
    helpValue: "'<name>: <value>'",
  }),
  'user-agent': Flags.string({ summary: 'Default: sitemapctl/<version> (sitemap checker).', helpValue: '<text>' }),
  'allow-host': Flags.string({
    ...REPEATABLE,
    summary: 'Let the run contact this host too, even at a private address. Repeatable.',
    helpValue: '<host or origin>',
  }),
};

/** For every command that reads pages. */
export const walkFlags = {
  staging: Flags.boolean({
    summary: 'Waive a site-wide X-Robots-Tag: noindex and Disallow: /, and read staging canonicals as public.',
    allowNo: true,
  }),
  'max-pages': Flags.integer({
    summary: 'How many pages following links may add to the run. Default: 10000.',
    helpValue: '<n>',
    min: 1,
  }),
};

export const pageFlags = {
  sample: Flags.custom<number | 'all'>({
    parse(input) {
      if (!/^(all|\d+)$/.test(input)) throw new UsageError(`--sample takes a whole number or all, not "${input}".`);
      return Promise.resolve(input === 'all' ? input : Number(input));
    },
  })({
    summary: 'Pages to fetch; 0 reads sitemaps only. Default: 1000 and their alternates on a public site, else all.',
    helpValue: '<n|all>',
  }),
  seed: Flags.integer({ summary: 'Choose another sample. Default: 1.', helpValue: '<n>' }),
  'max-unchecked': numberFlag({
    summary: 'Percentage of the pages tried that may go unjudged before there is no verdict. Default: 1.',
    helpValue: '<percent>',
  }),
  media: Flags.boolean({ summary: 'Also fetch images, thumbnails and videos.', allowNo: true }),
  'follow-links': Flags.boolean({ summary: 'Also walk links, to find unlisted and orphan pages.', allowNo: true }),
  ...walkFlags,
  'trailing-slash': Flags.option({
    options: ['redirect', 'ignore'] as const,
    summary: "What a folder's host does with /a when only a/index.html exists. Default: redirect.",
  })(),
  state: Flags.string({ summary: 'Keep progress in this folder, and resume from it.', helpValue: '<dir>' }),
  shard: Flags.string({
    summary: 'Fetch one share of the pages, at that share of the rate. report merges the results.',
    helpValue: '<i>/<n>',
  }),
};
