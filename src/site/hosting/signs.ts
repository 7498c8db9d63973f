import type { Hosting } from '../../model/hosting.js';
import { headerOf, type Served } from '../../model/served.js';

/** What points to one host. */
interface HostSigns {
  /** Headers that only it sends, each with a pattern for the value. */
  headers?: Record<string, RegExp>;
  /** Its name in the `Server` header, which a proxy in front may have replaced with its own. */
  server?: RegExp;
  /** Files in the folder that only a build for it writes. */
  output?: string[];
  /** Configs that a build writes for it, in or above the folder. The host says whether one is this folder's. */
  builtConfigs?: string[];
  /** The domains under which it offers names. */
  domain?: RegExp;
  /** Its config files, in or above the folder, in the order in which it prefers them. */
  configs?: string[];
  /** Files of a CI service that may publish the folder to it, and directories that may hold its config. */
  pipelines?: string[];
  /** A file that it reads in the folder, and that starter kits ship whatever the host. */
  mark?: string;
}

export const SIGNS: Record<Hosting, HostSigns> = {
  netlify: {
    headers: { 'x-nf-request-id': /./ },
    server: /^netlify/i,
    builtConfigs: ['.netlify/v1'],
    domain: /\.netlify\.(app|com)$/,
    configs: ['netlify.toml'],
  },
  // It has no `headers`, because Cloudflare sends the same ones as a CDN in front of any other host.
  cloudflare: {
    output: ['_worker.js', '_routes.json'],
    builtConfigs: ['.wrangler/deploy/config.json', '../worker.config.json'],
    domain: /\.(pages|workers)\.dev$/,
    configs: ['cloudflare.config.ts', 'wrangler.json', 'wrangler.jsonc', 'wrangler.toml'],
  },
  vercel: {
    headers: { 'x-vercel-id': /./, 'x-vercel-cache': /./ },
    server: /^vercel/i,
    builtConfigs: ['.vercel/output/config.json', '../config.json'],
    domain: /\.(vercel\.app|now\.sh)$/,
    configs: ['vercel.json', 'vercel.toml', 'vercel.ts', 'vercel.mts', 'vercel.js', 'vercel.mjs', 'vercel.cjs'],
  },
  firebase: {
    headers: { vary: /x-fh-requested-host/i },
    domain: /\.(web\.app|firebaseapp\.com)$/,
    configs: ['firebase.json'],
  },
  'github-pages': {
    headers: { 'x-github-request-id': /./ },
    server: /^github\.com/i,
    domain: /\.github\.io$/,
    pipelines: ['.github/workflows'],
  },
  'gitlab-pages': { domain: /\.gitlab\.io$/, pipelines: ['.gitlab-ci.yml'] },
  azure: {
    domain: /\.azurestaticapps\.net$/,
    configs: ['staticwebapp.config.json'],
    pipelines: ['.github/workflows'],
  },
  nginx: {
    server: /^(nginx|openresty)/i,
    configs: ['nginx.conf', 'default.conf', 'nginx.conf.template', 'default.conf.template'],
    pipelines: ['nginx', '.nginx', 'docker', '.docker', 'deploy', 'conf', 'config'],
  },
  apache: { server: /^(apache|litespeed)/i, mark: '.htaccess' },
  iis: { server: /^microsoft-iis/i, mark: 'web.config' },
  static: {},
};

export const ALL_SIGNS = Object.entries(SIGNS) as [Hosting, HostSigns][];

/** Both Netlify and Cloudflare read these. */
export const SHARED_FILES = ['_redirects', '_headers'];

/** A host that something points to. */
export interface Sign {
  hosting: Hosting;
  /** Follows "because of": a file, a domain or a header. */
  evidence: string;
  /** Builds write that file for other hosts too. */
  isWeak?: boolean;
}

/** What an answer of the live site says of its host. */
export function readHeaderSigns(answer: Pick<Served, 'url' | 'headers'>): Sign[] {
  const evidenceOf = (name: string): string => `the ${name} header of ${new URL(answer.url).origin}`;
  const own = ALL_SIGNS.flatMap(([hosting, { headers = {} }]) => {
    const [name] = Object.entries(headers).find(([key, value]) => value.test(headerOf(answer, key))) ?? [];
    return name === undefined ? [] : { hosting, evidence: evidenceOf(name) };
  });
  if (own.length > 0) return own;
  return ALL_SIGNS.flatMap(([hosting, { server }]) =>
    server?.test(headerOf(answer, 'server')) ? { hosting, evidence: evidenceOf('server') } : [],
  );
}
