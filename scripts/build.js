// Bundles each entry point, because loading two hundred modules one by one would double the time of a small lint.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
rmSync('oclif.manifest.json', { force: true });

await build({
  entryPoints: [
    'src/index.ts',
    'src/cli/main.ts',
    'src/commands/*.ts',
    'src/**/worker.ts',
    'src/config/json-schema.ts',
  ],
  outdir: 'dist',
  outbase: 'src',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'warning',
});

if (!process.argv.includes('--no-types')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const { status } = spawnSync(process.execPath, [tsc, '--emitDeclarationOnly'], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

// With a manifest, oclif loads only the command that runs.
const { Plugin } = await import('@oclif/core');
const plugin = new Plugin({ root: process.cwd(), type: 'core', ignoreManifest: true, errorOnManifestCreate: true });
await plugin.load();
writeFileSync('oclif.manifest.json', JSON.stringify(plugin.manifest));

const { jsonSchema } = await import(pathToFileURL('dist/config/json-schema.js').href);
writeFileSync('config.schema.json', `${JSON.stringify(jsonSchema(), undefined, 2)}\n`);
