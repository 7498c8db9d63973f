import { createRequire } from 'node:module';
import { build } from 'rolldown';

const OCLIF = createRequire(import.meta.url).resolve('@oclif/core');

/** oclif loads these at its start, and needs them only for help, spinners, plug-ins or a missing manifest. */
const ON_DEMAND = ['cli-spinners', 'ejs', 'lilconfig', 'minimatch', 'semver', 'tinyglobby'];

/** Each of these lines takes over ten milliseconds of every run. */
const REWRITES = [
  // It loads ICU's collation tables to sort command names, which are lower-case ASCII.
  ['config/plugin.js', 'a.id.localeCompare(b.id)', '(a.id < b.id ? -1 : 1)'],
  // It loads semver. No Node older than 20.19, which `engines` asks for, can require an ES module unasked.
  ['index.js', '\ncheckNodeVersion();', '\nif (!process.features.require_module) checkNodeVersion();'],
];

const chunkOf = (name) => `chunks/oclif-${name}.cjs`;

const quickStart = {
  name: 'quick-start',
  resolveId(name) {
    if (name.startsWith('./chunks/')) return { id: name, external: true };
    return ON_DEMAND.includes(name) ? `\0${name}` : undefined;
  },
  load(id) {
    if (!id.startsWith('\0') || !ON_DEMAND.includes(id.slice(1))) return undefined;
    // TypeScript's import helpers ask for `__esModule` at once.
    const get = `(_, key) => (key === '__esModule' ? undefined : require('./${chunkOf(id.slice(1))}')[key])`;
    return `module.exports = new Proxy({}, { get: ${get} });`;
  },
  transform(code, path) {
    const [, old, quicker] =
      REWRITES.find(([file]) => path.replaceAll('\\', '/').endsWith(`@oclif/core/lib/${file}`)) ?? [];
    if (old && !code.includes(old)) this.error(`oclif has changed: ${path} no longer has ${old.trim()}`);
    return old && code.replace(old, quicker);
  },
};

/** Bundles oclif into dist/oclif.cjs, without what a usual run would load for nothing. Returns each build's promise. */
export function buildOclif(options) {
  const bundle = (input, file, plugins) =>
    build({
      ...options,
      input,
      plugins,
      external: ['typescript'],
      output: { file: `dist/${file}`, format: 'cjs', codeSplitting: false, comments: false },
    });
  const { resolve } = createRequire(OCLIF);
  return [bundle(OCLIF, 'oclif.cjs', [quickStart]), ...ON_DEMAND.map((name) => bundle(resolve(name), chunkOf(name)))];
}
