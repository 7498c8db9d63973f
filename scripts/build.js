import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { basename } from 'node:path';
import { build } from 'rolldown';
import { esmExternalRequirePlugin } from 'rolldown/plugins';

const require = createRequire(import.meta.url);
const { dependencies, optionalDependencies, peerDependencies } = require('../package.json');

// Whatever else the source imports is a devDependency, and is bundled: oclif, small packages, and those that are
// ES modules only, which CommonJS cannot load on every supported Node.
const INSTALLED = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
const FOR_NODE = {
  platform: 'node',
  transform: { target: 'node20.19' },
  external: INSTALLED,
  // What one command imports on demand, another always needs.
  checks: { ineffectiveDynamicImport: false },
};

/** Each has its own copy of what it needs, which starts sooner. Copies for all commands would make the package much larger. */
const MAIN_COMMANDS = ['commands/lint', 'commands/audit', 'commands/generate'];
const WORKERS = ['sitemaps/reading/worker', 'generate/prepare/worker', 'crawl/threads/worker'];

/** What the config's JSON Schema and the types of the options are written from. */
const READ_BY_THE_BUILD = ['checks/registry', 'options/definitions', 'options/schema', 'options/option'];

function buildLibrary() {
  return build({
    ...FOR_NODE,
    input: {
      library: 'src/index.ts',
      ...Object.fromEntries(READ_BY_THE_BUILD.map((name) => [name, `src/${name}.ts`])),
    },
    output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', comments: false },
  });
}

/**
 * The library as bundlers get it, by the condition `module` of #library, which Node does not know. It is one file
 * that imports only Node's own modules, and never asks where it lies. For that, a source named `x.bundled.ts` takes
 * the place of `x.ts`.
 */
function buildForBundlers() {
  return build({
    ...FOR_NODE,
    input: 'src/bundled.ts',
    external: [],
    resolve: { extensionAlias: { '.js': ['.bundled.ts', '.ts', '.js'] } },
    // A bundle that is an ES module has no `require`, by which older packages load Node's modules.
    plugins: [esmExternalRequirePlugin({ external: [/^node:/, ...builtinModules] })],
    output: {
      file: 'dist/bundled.js',
      codeSplitting: false,
      polyfillRequire: false,
      // Without the prefix, a bundler may take an installed package named `events` for Node's.
      paths: (name) => name.replace(/^(node:)?/, 'node:'),
      comments: false,
    },
  });
}

/**
 * One CommonJS file with all that a command or a worker always needs, and others for what it imports on demand.
 * Loading module by module, or parsing what is never run, would take most of a small lint. Programs that are built
 * together share their code instead, in files whose names start with `prefix`.
 */
function buildPrograms(names, prefix = basename(names[0])) {
  return build({
    ...FOR_NODE,
    input: Object.fromEntries(names.map((name) => [name, `src/${name}.ts`])),
    external: [...INSTALLED, '@oclif/core', 'encoding-sniffer'],
    preserveEntrySignatures: 'allow-extension',
    output: {
      dir: 'dist',
      format: 'cjs',
      exports: 'named',
      entryFileNames: '[name].cjs',
      chunkFileNames: `chunks/${prefix}-[name]-[hash].cjs`,
      // `imports` in package.json leads to #encodings from any folder.
      paths: { '@oclif/core': '../oclif.cjs', 'encoding-sniffer': '#encodings' },
      comments: false,
    },
  });
}

/** A package that is too large to copy into each program, with all that it needs. */
function buildShared(name, file) {
  return build({
    ...FOR_NODE,
    input: require.resolve(name),
    // oclif loads it only to run TypeScript sources, which cli/main.ts turns off.
    external: ['typescript'],
    output: { file, format: 'cjs', codeSplitting: false, comments: false },
  });
}

/** The script that the HTML report carries inside itself. */
function buildReportScript() {
  return build({
    input: 'src/report/html/browser/main.ts',
    transform: { target: 'es2023' },
    // model/wording.ts imports it for words that the page never uses, and its tables would stay in as side effects.
    treeshake: { moduleSideEffects: (path) => !path.includes('fastest-levenshtein') },
    output: { file: 'dist/report-script.js', format: 'iife', minify: true },
  });
}

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function licencesOf(results) {
  const inputs = results.flatMap(({ output }) => output.flatMap(({ moduleIds = [] }) => moduleIds));
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}\n`;
  });
}

const began = new Date();
rmSync('dist', { recursive: true, force: true });
rmSync('oclif.manifest.json', { force: true });
const commands = readdirSync('src/commands').map((file) => `commands/${basename(file, '.ts')}`);
const programs = ['cli/main', ...MAIN_COMMANDS, ...WORKERS].map((name) => buildPrograms([name]));
const otherCommands = commands.filter((name) => !MAIN_COMMANDS.includes(name));
programs.push(buildPrograms(otherCommands, 'other'));
const shared = [
  buildShared('./oclif-parts.js', 'dist/oclif.cjs'),
  buildShared('encoding-sniffer', 'dist/encodings.cjs'),
];
const results = await Promise.all([buildLibrary(), buildForBundlers(), buildReportScript(), ...shared, ...programs]);
// The choice is not made in `exports`, where tools such as Vitest 2 follow `module` for a package that Node then runs.
writeFileSync('dist/index.js', "export * from '#library';\n");
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licencesOf(results).join(`\n${'-'.repeat(80)}\n\n`));

if (!process.argv.includes('--no-types')) await import('./build-types.js');

// With a manifest, oclif loads only the command that runs.
const { Plugin } = require('../dist/oclif.cjs');
const plugin = new Plugin({ root: process.cwd(), type: 'core', ignoreManifest: true, errorOnManifestCreate: true });
await plugin.load();
// oclif goes by the package's type, and importing CommonJS would make Node scan each file for its exports.
for (const command of Object.values(plugin.manifest.commands)) command.isESM = false;
writeFileSync('oclif.manifest.json', JSON.stringify(plugin.manifest));

await import('./build-schema.js');

// The tests build again when a source is newer than this.
writeFileSync('dist/.built', '');
utimesSync('dist/.built', began, began);
