import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { readDeclared } from './declared.js';
import type { Host } from './host.js';
import { existing, type Project, readHostFile, type Settings } from './project.js';
import { SIGNS } from './signs.js';
import { type Builds, readBuilds } from './vercel-builds.js';
import { routesOfNextExport } from './vercel-next.js';
import { findPreset, type Preset } from './vercel-presets.js';
import { readBuildOutput, readVercelConfig, type VercelConfig, type VercelRoute } from './vercel-routes.js';

export const CONFIGS = SIGNS.vercel.configs ?? [];
/** The others are code. */
const DATA_CONFIGS = CONFIGS.filter((name) => /\.(json|toml)$/.test(name));
const NEXT_EXPORT =
  'The folder was taken for a Next.js export that Vercel builds with its Next.js preset, which serves about.html only as /about. Set "framework": null in vercel.json if it is deployed as plain files.';

/** What Vercel makes of a project that publishes the folder. */
export interface Deployment {
  config?: Host['config'];
  /** The project's directory, or that of a build output. */
  root: string;
  settings: Partial<VercelConfig>;
  /**
   * The user's routes, then those of the framework. Each list has its own `handle` entries, which divide it into
   * phases.
   */
  routes: VercelRoute[][];
  /** Set if the config cannot be applied, so that no URL can be checked: the reason. */
  unread?: string;
  /** For a build output: from a URL path to the name of the file that it serves. */
  renamed?: Map<string, string>;
  builds?: Builds;
  isNextExport?: boolean;
  /** The preset whose function answers what has no file. */
  server?: string;
  assumptions: string[];
}

interface Site extends Settings {
  settings: Partial<VercelConfig>;
  isCode?: boolean;
  builds?: Builds;
  preset?: Preset;
  isNextExport?: boolean;
}

export function findDeployment(project: Project): Deployment {
  const output = findBuildOutput(project);
  if (output !== undefined) return deployOutput(output, project);
  const config = project.findConfig(CONFIGS, (file, place) => readSite(file, place, project));
  if (config) return deploy(config, config.place, project, config);

  const [manifest] = project.findAll(['package.json']);
  const root = manifest === undefined ? (project.places.at(-1) ?? '.') : dirname(manifest);
  const site = describeSite({}, root, project);
  const publishesOtherFolder = CONFIGS.some((name) => project.configsOfOtherFolders.has(join(root, name)));
  if (!publishesOtherFolder && project.isWithin(root) && site.publish === undefined) return deploy(site, root, project);
  // The project around it is another site.
  return deploy({ settings: {}, isNextExport: site.isNextExport }, project.folder, project);
}

export function listPublished(file: string): string[] {
  if (!DATA_CONFIGS.includes(basename(file))) return readDeclared(readHostFile(file))('outputDirectory') ?? [];
  return [readVercelConfig(file).outputDirectory ?? []].flat();
}

/** The `config.json` of the build output that the folder is part of, or that an adapter has copied the folder into. */
function findBuildOutput(project: Project): string | undefined {
  const { folder } = project;
  if (resolve(folder) === resolve(folder, '../../output/static')) return existing(join(folder, '../config.json'));
  const home = project.inFolder('index.html');
  return project.findAll(['.vercel/output/config.json']).find((file) => {
    const copy = existing(join(file, '../static/index.html'));
    // The output of `vercel build` may be out of date, and the user's config has the same rules.
    if (isByVercelBuild(file) && project.findAll(DATA_CONFIGS).length > 0) return false;
    return home !== undefined && copy !== undefined && readFileSync(home).equals(readFileSync(copy));
  });
}

/**
 * Whether `vercel build` wrote the output, which then includes the user's rules. A framework's adapter leaves those
 * out.
 */
function isByVercelBuild(output: string): boolean {
  return existsSync(join(output, '../builds.json'));
}

function deployOutput(file: string, project: Project): Deployment {
  const { routes, renamed } = readBuildOutput(file);
  const own = CONFIGS.map((name) => existing(join(file, '../../..', name))).find(Boolean);
  const [site] = own === undefined || isByVercelBuild(file) ? [] : readSite(own, dirname(own), project);
  return {
    config: { file, namesFolder: true, isBuilt: true },
    root: dirname(file),
    settings: site?.settings ?? {},
    routes: [site?.settings.routes?.() ?? [], routes],
    unread: site && own && explainUnread(site, own),
    renamed,
    assumptions: [],
  };
}

function readSite(file: string, root: string, project: Project): Site[] {
  if (DATA_CONFIGS.includes(basename(file))) {
    const settings = readVercelConfig(file);
    if (!settings.builds?.length) return [describeSite(settings, root, project)];
    const builds = readBuilds(settings.builds, root, file, project);
    return [{ settings, builds, publish: builds.publish, isNextExport: builds.nextRoot !== undefined }];
  }
  // A vercel.js inside the built folder is a script of the site, and no config.
  if (file.endsWith('js') && project.isBuiltFolder(root) && project.places.length > 1) return [];
  const [publish] = listPublished(file);
  return [{ settings: {}, isCode: true, publish }];
}

function describeSite(settings: Partial<VercelConfig>, root: string, project: Project): Site {
  const { framework, outputDirectory } = settings;
  const preset = findPreset(root, framework);
  const mayBeNext = framework === undefined || framework === 'nextjs';
  const hasNextFiles = project.inFolder('_next') !== undefined;
  const isNextExport =
    mayBeNext && (hasNextFiles || (preset?.name === 'nextjs' && project.isBuiltFolder(join(root, 'out'))));
  const own = framework ? relative(root, project.folder) : undefined;
  if (isNextExport) {
    // `outputDirectory` may name Next.js's working folder, and not the one that it exports to.
    const named = outputDirectory?.replace(/^(\.\/)?\.next\/?$/, '');
    const hasOther = existsSync(join(root, 'out/_next')) && !project.isBuiltFolder(join(root, 'out'));
    return { settings, isNextExport, publish: named || (hasOther ? 'out' : own) };
  }
  if (outputDirectory) return { settings, preset: preset?.isServer ? undefined : preset, publish: outputDirectory };
  if (preset?.output === undefined) return { settings, preset };
  if (project.isWithin(join(root, preset.output))) return { settings, preset, publish: own };
  // The dashboard can override a preset and its folder. So a detected preset rules this folder out only if its own
  // folder exists.
  const isElsewhere = existsSync(join(root, preset.output)) || (!!framework && !project.isBuiltFolder(root));
  return isElsewhere
    ? { settings, publish: preset.output }
    : { settings, preset: preset.isServer ? undefined : preset };
}

function deploy(site: Site, root: string, project: Project, config?: Host['config']): Deployment {
  const { settings, preset, builds, isNextExport } = site;
  const { bulkRedirectsPath, framework, trailingSlash } = settings;
  const source = framework ? config?.file : join(root, 'package.json');
  const rule = `Vercel's preset for ${preset?.name ?? ''}, by ${source ?? ''}`;
  const added = isNextExport
    ? routesOfNextExport(project, builds?.nextRoot ?? root, trailingSlash !== undefined)
    : routesOfPreset(preset, rule, project);
  return {
    config,
    root,
    settings,
    builds,
    isNextExport,
    routes: [settings.routes?.() ?? [], added],
    unread: config && explainUnread(site, config.file),
    server: preset?.isServer ? rule : undefined,
    assumptions: [
      ...(isNextExport && !framework && !builds ? [NEXT_EXPORT] : []),
      ...(bulkRedirectsPath
        ? [`The bulk redirects in ${bulkRedirectsPath} were not read, and were taken to match no URL.`]
        : []),
    ],
  };
}

function routesOfPreset(preset: Preset | undefined, rule: string, project: Project): VercelRoute[] {
  // From version 3 on, Nuxt writes a build output, which takes the place of its preset.
  if (preset?.fallback === undefined || project.inFolder('_nuxt/builds') !== undefined) return [];
  return [
    { handle: 'filesystem', rule },
    ...(preset.except === undefined ? [] : [{ src: preset.except, status: 404, rule }]),
    { src: '/.*', dest: preset.fallback, rule },
  ];
}

function explainUnread({ isCode, settings }: Site, file: string): string | undefined {
  if (!isCode && !settings.hasServices) return undefined;
  const output = join(dirname(file), '.vercel/output/static');
  return isCode
    ? `${file} is code, which is not run ("vercel build" turns it into ${output}, which can be audited)`
    : `${file} divides the site among services, whose routes are not read (--start can run the host's own server)`;
}
