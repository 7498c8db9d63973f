import { basename, join, resolve } from 'node:path';
import type { WranglerConfig } from './cloudflare-config.js';
import { openPages } from './cloudflare-pages.js';
import { CloudflareRules } from './cloudflare-rules.js';
import { openWorker } from './cloudflare-workers.js';
import {
  behindMiddleware,
  computedBy,
  type Files,
  type Host,
  type HostAnswer,
  type HostRequest,
  keepQuery,
  leftOpenBy,
  pathOf,
} from './host.js';
import { existing, type FoundConfig, type Project } from './project.js';
import { SIGNS } from './signs.js';

const POINTER = '.wrangler/deploy/config.json';
const CODE = 'cloudflare.config.ts';
/** In one directory, the first of these counts. */
const CONFIGS = [POINTER, ...(SIGNS.cloudflare.configs ?? [])];
const BUILT_ASSETS = '.cloudflare/output/v1/workers/default/assets';

/** Cloudflare Pages, or a Worker's static assets: functions first, then redirects whether or not there is a file. */
export async function open(project: Project): Promise<Host> {
  const config = await findConfig(project);
  if (config?.isCode) {
    const answer = leftOpenBy(
      `${config.file} is code, which is not run ("cf build" turns it into ${join(config.place, BUILT_ASSETS)}, which can be audited)`,
    );
    return { name: 'Cloudflare Workers', config, read: [config.file], answer: () => answer };
  }
  const [redirectsFile, headersFile] = [project.inFolder('_redirects'), project.inFolder('_headers')];
  const rules = new CloudflareRules(redirectsFile, headersFile, config?.assets);
  const product = config?.assets
    ? openWorker(config.assets, config)
    : await openPages(project, config ? [config.place] : project.places.slice(1));

  const applyRules = (request: HostRequest, files: Files): HostAnswer => {
    const redirect = rules.redirectFor(request);
    if (redirect && redirect.status !== 200) {
      return { status: redirect.status, location: keepQuery(redirect.to, request.query), rule: redirect.rule };
    }
    const answer = product.lookUp(redirect ? { ...request, path: pathOf(redirect.to) } : request, files, !!redirect);
    if ('unchecked' in answer) return answer;
    const rule = [redirect?.rule, answer.rule].filter(Boolean).join(', then ') || undefined;
    return { ...answer, rule, headers: answer.file === undefined ? undefined : rules.headersFor(request) };
  };

  // A built config was made from the user's own, so that one must not be reported as unused.
  const origins = config?.isBuilt ? project.findAll(CONFIGS) : [];
  return {
    name: product.name,
    config,
    read: [redirectsFile, headersFile, config?.source, ...origins].filter((file) => file !== undefined),
    sources: rules.sources,
    redirects: rules.redirectCount,
    ignored: rules.ignored,
    answer(request, files) {
      if (request.path.startsWith('/cdn-cgi/')) return computedBy("Cloudflare's reserved /cdn-cgi/");
      const code = product.functionFor(request.path);
      if (!code) return applyRules(request, files);
      if (!code.isMiddleware) return computedBy(code.script);
      return behindMiddleware(code.script, applyRules(request, files), product.hasFile(request.path, files));
    },
  };
}

async function findConfig(project: Project): Promise<FoundConfig<WranglerConfig> | undefined> {
  const { folder } = project;
  const output = basename(resolve(folder)) === 'assets' ? existing(join(folder, '../worker.config.json')) : undefined;
  // The reader is slow to load, and most sites have only a `_redirects`.
  if (output === undefined && project.findAll(CONFIGS).length === 0) return undefined;
  const { findGeneratedConfig, readWorkerOutput, readWranglerConfig } = await import('./cloudflare-config.js');
  if (output !== undefined) return { ...readWorkerOutput(output), file: output, place: folder, namesFolder: true };

  // A pointer to a config that is gone is left from an earlier build.
  const generated = new Map(project.findAll([POINTER]).map((pointer) => [pointer, findGeneratedConfig(pointer)]));
  const readGenerated = (place: string): WranglerConfig[] | undefined => {
    const file = generated.get(join(place, POINTER));
    return file === undefined ? undefined : readWranglerConfig(file, place).map((one) => ({ ...one, isBuilt: true }));
  };
  // The generated config may lie in the folder, where it would be taken for the user's.
  const built = project.findConfig([POINTER], (_, place) => readGenerated(place) ?? []);
  return (
    built ??
    project.findConfig(CONFIGS.slice(1), (file, place) => {
      if (basename(file) === CODE) return [{ source: file, isCode: true }];
      return readGenerated(place) ?? readWranglerConfig(file, place);
    })
  );
}
