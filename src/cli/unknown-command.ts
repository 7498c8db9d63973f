import { existsSync } from 'node:fs';
import { maskUrl } from '../model/masked-url.js';
import { hasHttpScheme } from '../model/url.js';
import { closest, didYouMean } from '../model/wording.js';

const CHECKING = '"sitemapctl lint" checks sitemap files, and "sitemapctl audit" also checks the pages that they list.';

/** What people type who know the job and not its name here. */
const ADVICE: [words: string[], advice: string][] = [
  [['validate', 'check', 'verify', 'test'], CHECKING],
  [['crawl', 'scan'], 'Did you mean "audit"?'],
  [['build', 'create', 'make'], 'Did you mean "generate"?'],
  [['compare'], 'Did you mean "diff"?'],
  [['fix'], 'Did you mean "lint --fix"?'],
  [['list'], '"sitemapctl urls" lists the entries of sitemaps, and "sitemapctl explain" lists the checks.'],
  [['ping'], 'Did you mean "submit"?'],
  [['version'], 'Did you mean "--version"?'],
];

/** The message for a first word that is no command. */
export function describeUnknownCommand(name: string, commands: readonly string[]): string {
  const problem = name.startsWith('-')
    ? 'Name the command first, and its flags after it.'
    : `There is no command ${JSON.stringify(maskUrl(name))}.${suggest(name, commands)}`;
  return `${problem}\nRun "sitemapctl --help" for the list.`;
}

function suggest(name: string, commands: readonly string[]): string {
  const meant = closest(name, [...commands, ...ADVICE.flatMap(([words]) => words)]);
  const isTarget = hasHttpScheme(name) || /[./\\]/.test(name) || (meant !== name && existsSync(name));
  if (isTarget) return ` Name a command before the target: ${CHECKING}`;
  const advice = ADVICE.find(([words]) => meant !== undefined && words.includes(meant))?.[1];
  return advice ? ` ${advice}` : didYouMean(name, commands);
}
