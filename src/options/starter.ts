import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, extname, relative, resolve, sep } from 'node:path';
import { guessBaseUrl } from '../model/bare-host.js';
import { codeOf, UsageError } from '../model/errors.js';
import { maskUrl } from '../model/masked-url.js';
import { parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { writeError } from '../model/write-error.js';

export const STARTER_NAME = 'sitemapctl.config.yaml';
const CONFIG_NAME = /^sitemapctl\.config\.(ts|m?js|json|ya?ml)$/;

/** A site that was found, by its path from the working directory. */
export interface StarterTarget {
  target: string;
  baseUrl?: string | undefined;
}

interface Setting {
  key: string;
  value: unknown;
  comment: string;
  /** The others are written as comments, so that a new config changes nothing by surprise. */
  active?: boolean;
}

/** Writes a config whose syntax follows the file's extension. It never replaces or shadows another. */
export function writeStarter(file: string, given: string | undefined, found: readonly StarterTarget[]): void {
  // A config is committed, and a base URL is never asked with its login.
  const baseUrl = given && maskUrl(given);
  if (baseUrl !== undefined && !parseAddress(baseUrl)) {
    const example = guessBaseUrl(baseUrl) ?? 'https://www.shop.example/';
    throw new UsageError(`${quote(baseUrl)} is not a base URL. Give one such as ${example}.`);
  }
  const rival = CONFIG_NAME.test(file) ? readdirSync('.').find((name) => CONFIG_NAME.test(name)) : undefined;
  const exists = (name: string): UsageError =>
    new UsageError(`${name} exists already. Edit it, or delete it and run init again.`);
  if (rival) throw exists(rival);
  if (baseUrl !== undefined && found.length > 1 && !found.some((one) => one.baseUrl === given)) {
    throw new UsageError(
      `There are several sites here, and no sitemap of theirs lists ${baseUrl}. Run init without --base-url, and give each of its "targets" a baseUrl.`,
    );
  }
  const targets = found.map((one) => ({
    ...one,
    baseUrl: one.baseUrl && maskUrl(one.baseUrl),
    target: pathFrom(file, one.target),
  }));
  const content = starterFor(file, settingsFor(baseUrl, targets));
  try {
    writeFileSync(file, content, { flag: 'wx' });
  } catch (error) {
    throw codeOf(error) === 'EEXIST' ? exists(file) : writeError('the config', file, error);
  }
}

/** Paths in a config start at its folder. */
function pathFrom(config: string, path: string): string {
  return relative(dirname(resolve(config)), path).replaceAll(sep, '/') || '.';
}

function settingsFor(given: string | undefined, found: readonly StarterTarget[]): Setting[] {
  // The key baseUrl holds for every target, so each of several has its own instead.
  const isOneSite = found.length <= 1;
  const baseUrl = isOneSite ? (given ?? found[0]?.baseUrl) : undefined;
  const site = baseUrl ?? 'https://www.shop.example/';
  const targets = found.map((one) => (isOneSite || one.baseUrl === undefined ? one.target : one));
  return [
    {
      key: 'targets',
      value: found.length > 0 ? targets : ['dist'],
      active: found.length > 0,
      comment: 'What lint and audit check when the command names nothing: built folders, projects or live sites.',
    },
    { key: 'baseUrl', value: site, active: baseUrl !== undefined, comment: 'Where the built folder is published.' },
    { key: 'preset', value: 'recommended', active: true, comment: 'recommended, protocol or strict.' },
    {
      key: 'checks',
      value: { 'url/query-string': 'warning' },
      comment: 'Levels of single checks: off, info, warning or error. "sitemapctl explain" lists the checks.',
    },
    {
      key: 'overrides',
      value: [{ urls: ['/search/*'], checks: { 'url/query-string': 'off' } }],
      comment: 'Levels for some URLs only.',
    },
    { key: 'requiredUrls', value: ['/'], comment: 'Pages that must always be listed.' },
    {
      key: 'baseline',
      value: 'sitemapctl.baseline.json',
      comment: 'Faults that are accepted for now, so that only new ones fail. --update-baseline writes the file.',
    },
    { key: 'against', value: site, comment: 'Compare with the live sitemaps, and fail when a section is lost.' },
  ];
}

function starterFor(file: string, settings: Setting[]): string {
  const schema = pathFrom(file, 'node_modules/sitemapctl/config.schema.json');
  const lines = (indent: string, remark: string, end: string): string =>
    settings
      .map(({ key, value, comment, active }) => {
        const setting = `${key}: ${JSON.stringify(value, undefined, 1).replace(/\n */g, ' ')}${end}`;
        return `${indent}${remark} ${comment}\n${indent}${active ? '' : `${remark} `}${setting}\n`;
      })
      .join('\n');

  switch (extname(file).toLowerCase()) {
    case '.yaml':
    case '.yml':
      return `# yaml-language-server: $schema=${schema}\n\n${lines('', '#', '')}`;
    case '.ts':
      return `import type { Config } from 'sitemapctl';\n\nexport default {\n${lines('  ', '//', ',')}} satisfies Config;\n`;
    case '.js':
    case '.mjs':
      return `/** @type {import('sitemapctl').Config} */\nexport default {\n${lines('  ', '//', ',')}};\n`;
    case '.json': {
      const active = settings.filter((setting) => setting.active).map(({ key, value }) => [key, value]);
      return `${JSON.stringify({ $schema: schema, ...Object.fromEntries(active) }, undefined, 2)}\n`;
    }
    default:
      throw new UsageError(`The name of a config ends in .yaml, .json, .ts, .js or .mjs, as in ${STARTER_NAME}.`);
  }
}
