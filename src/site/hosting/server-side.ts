import { existsSync, readdirSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { isUsersRule } from '../../model/hosting.js';
import { ASTRO_CONFIGS, NEXT_CONFIGS, NUXT_CONFIGS } from '../../project/config-names.js';
import { isFolder } from '../url-map.js';
import { type Files, type Host, type HostAnswer, runBy } from './host.js';

// What only a running server can answer, whichever host that is on.

const EXTENSIONS = '(php\\d?|phtml|shtml|aspx?|ashx|jsp|cfm|cgi)';
const SCRIPT = new RegExp(`\\.${EXTENSIONS}$`, 'i');
const INDEX_SCRIPT = new RegExp(`^(index|default)\\.${EXTENSIONS}$`, 'i');
const INDEX_PAGE = /^index\.html?$/;
/** Paths without an extension, and sitemaps. If one has no file, servers usually pass it to a script. */
const ROUTE = /\/[^/.]*$|\.xml$/;

/** Files that only the server build of a framework has at its top. */
const SERVER_BUILDS: Record<string, string[]> = {
  'Next.js': ['BUILD_ID', 'routes-manifest.json'],
  Nuxt: ['nitro.json', 'server/index.mjs'],
  Astro: ['server/entry.mjs'],
  SvelteKit: ['handler.js', 'server/index.js'],
};

/** The frameworks whose `public` folder holds only plain files, each with the config files that show it. */
const FRAMEWORKS_WITH_PUBLIC = {
  'Next.js': NEXT_CONFIGS,
  Nuxt: NUXT_CONFIGS,
  Astro: ASTRO_CONFIGS,
  Rack: ['config.ru'],
};

export function isScript(file: string): boolean {
  return SCRIPT.test(file);
}

/** A script that answers for the top of the folder. Only a server that runs it can publish the site. */
export function findTopScript(folder: string): string | undefined {
  const name = findIndexScript(readdirSync(folder));
  return name && join(folder, name);
}

/** A clause that says why a framework's server makes the pages that the folder lacks. Undefined for a static site. */
export function describeServerBuild(folder: string): string | undefined {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const [whole] = Object.entries(SERVER_BUILDS).find(([, names]) => names.every(has)) ?? [];
  if (whole !== undefined && !has('index.html')) return `${folder} is a server build of ${whole}`;

  const name = basename(resolve(folder));
  const server = join(folder, '../server');
  const isHalf = name === 'client' || name === 'browser' || (name === 'public' && has('../nitro.json'));
  if (isHalf && isFolder(server) && readdirSync(server).some((file) => /\.[cm]?js$/.test(file)))
    return `${folder} is the client half of a build whose server is ${server}`;
  if (name !== 'public') return undefined;
  const isBeside = (config: string): boolean => has(`../${config}`);
  const [framework] = Object.entries(FRAMEWORKS_WITH_PUBLIC).find(([, configs]) => configs.some(isBeside)) ?? [];
  return framework && `${folder} holds only the plain files of a site whose pages ${framework} makes`;
}

/** What may answer a URL for which the folder has no file. */
export interface ServerSide {
  /** The host runs scripts, so an index.php may answer URLs that do not name it. */
  runsScripts: boolean;
  /** See `describeServerBuild`. */
  serverBuild: string | undefined;
}

/** The host, but with no answer where a script or a server build would give it. */
export function withServerSide(host: Host, { runsScripts, serverBuild }: ServerSide): Host {
  const hasOwnRules = (host.read ?? []).length > 0;
  return {
    ...host,
    answer(request, files): HostAnswer {
      const answer = host.answer(request, files);
      if ('unchecked' in answer) return answer;
      if (answer.file !== undefined) return isScript(answer.file) ? answeredBy(answer.file) : answer;
      const { path, query } = request;
      // A framework's server may not add the slash as a static host would, and serves the prerendered file either way.
      if (serverBuild !== undefined && !answer.rule && answer.location === `${path}/${query}`)
        return this.answer({ ...request, path: `${path}/` }, files);
      // A rule that the user wrote stands.
      if (![403, 404].includes(answer.status) || isUsersRule(answer.rule)) return answer;
      const script = runsScripts ? findScript(path, files, hasOwnRules) : undefined;
      if (script !== undefined) return answeredBy(script);
      return serverBuild === undefined ? answer : { unchecked: `it has no file, and ${serverBuild}` };
    },
  };
}

function answeredBy(script: string): HostAnswer {
  return runBy(`a ${extname(script).toLowerCase()} file`);
}

/**
 * The script that would answer a path without a file. If the folder has no rules, the server's own config is assumed to
 * send routes to the nearest index script above them.
 */
function findScript(path: string, files: Files, hasOwnRules: boolean): string | undefined {
  const bare = path.replace(/\/$/, '');
  const named = files.find(`${bare}.php`) ?? findIndexScript(files.list(bare) ?? []);
  if (named !== undefined) return named;
  for (let end = bare.lastIndexOf('/'); end >= 0; end = end > 0 ? bare.lastIndexOf('/', end - 1) : -1) {
    const above = bare.slice(0, end);
    // As in /index.php/about.
    if (isScript(above)) return files.find(above);
    const index = !hasOwnRules && ROUTE.test(path) ? findIndexScript(files.list(above) ?? []) : undefined;
    if (index !== undefined) return index;
  }
  return undefined;
}

function findIndexScript(names: readonly string[]): string | undefined {
  return names.some((name) => INDEX_PAGE.test(name)) ? undefined : names.find((name) => INDEX_SCRIPT.test(name));
}
