// Writes the declaration files that users of the library need. The rest of dist/ must be built first.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import * as registry from '../dist/checks/registry.js';
import { writeOutOptions } from './option-types.js';

const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(['src/index.ts'], { ...options, emitDeclarationOnly: true });

/** As tsc writes them, these would bring the types of zod or of every check with them. */
const REWRITES = {
  [resolve('src/options/types.ts')]: (text) => writeOutOptions(text, program),
  [resolve('src/check-ids.ts')]: writeOutCheckIds,
};

// A set is iterated to its end even while it grows.
const sources = new Set([resolve('src/index.ts')]);
for (const source of sources) {
  const { diagnostics } = program.emit(program.getSourceFile(source), (path, written) => {
    const text = REWRITES[source]?.(written) ?? written;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    for (const { fileName } of ts.preProcessFile(text).importedFiles)
      if (fileName.startsWith('.')) sources.add(resolve(dirname(source), fileName.replace(/\.js$/, '.ts')));
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

function writeOutCheckIds(text) {
  const unionOf = (checks) =>
    checks
      .map(({ id }) => `'${id}'`)
      .sort()
      .join(' | ');
  return text
    .replace(/^import .* from '\.\/checks\/registry\.js';\r?\n/m, '')
    .replace(/\(typeof (\w+)\)\[number]\['id']/g, (_, list) => unionOf(registry[list]));
}
