// Programs rely on everything in these snapshots. A line may be added; changing or removing one breaks them.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, test } from 'vitest';
import { knownChecks } from '../src/checks/registry.js';
import { configSchema } from '../src/options/schema.js';
import { built, ROOT } from './support/sandbox.js';

const expectLines = (name, lines) => expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`fixtures/public/${name}.txt`);

const entry = built('dist/index.d.ts');
const CONSUMER = join(ROOT, 'test/fixtures/public/consumer.ts');
let program;

beforeAll(() => {
  // The build that precedes the tests leaves out the types, which are slow to write and needed only here.
  if (!existsSync(entry)) execFileSync(process.execPath, ['scripts/build-types.js'], { cwd: ROOT, stdio: 'inherit' });
  program = ts.createProgram([entry, CONSUMER], { strict: true, module: ts.ModuleKind.NodeNext, types: ['node'] });
}, 300_000);

test('the types compile, and need no package but the types of Node', () => {
  const ours = program.getSourceFiles().filter(({ fileName }) => !/node_modules|consumer\.ts$/.test(fileName));
  expect(ours.flatMap((file) => program.getSemanticDiagnostics(file)).map(({ messageText }) => messageText)).toEqual(
    [],
  );
  const imports = ours.flatMap(({ text }) => ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName));
  expect(imports.filter((name) => !/^(\.|node:)/.test(name))).toEqual([]);
});

test("a user's program compiles, but for its misspelt check ids", () => {
  const consumer = program.getSourceFile(CONSUMER);
  const faults = program.getSemanticDiagnostics(consumer).map(({ messageText, start }) => {
    const { line } = consumer.getLineAndCharacterOfPosition(start);
    return `${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
  expect(faults).toEqual([]);
});

test('an option has its help as its doc comment', () => {
  expect(readFileSync(built('dist/options/types.d.ts'), 'utf8')).toContain(
    '/** Examples kept for each finding. The text report shows 3 unless this is set. Default: 10. */\n    maxExamples?: number;',
  );
});

test('the exports, and every type that they reach, the JSON results among them', () => {
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const isOurs = (node) =>
    ts.isSourceFile(ts.isVariableDeclaration(node) ? node.parent.parent.parent : (node.parent ?? node)) &&
    !node.getSourceFile().fileName.includes('node_modules');

  const reached = new Set(exported.flatMap((symbol) => resolve(symbol).declarations));
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    for (const declaration of (symbol && resolve(symbol).declarations) || [])
      if (isOurs(declaration)) reached.add(declaration);
    ts.forEachChild(node, visit);
  };
  for (const declaration of reached) visit(declaration);
  const printed = [...reached].map((node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()).replace(/^export (declare )?/, ''),
  );
  return expectLines('api', [...exported.map(({ name }) => `export ${name}`).sort(), '', ...printed.sort()]);
});

test('the commands and their flags', () => {
  const { commands } = JSON.parse(readFileSync(built('oclif.manifest.json'), 'utf8'));
  const lines = Object.values(commands).flatMap(({ id, args, flags }) => [
    ...Object.values(args).map(({ name, required }, at) => `${id} ${at + 1}:${name}${required ? '' : '?'}`),
    ...Object.values(flags).map(
      ({ name, type, multiple, options }) => `${id} --${name} ${options?.join('|') ?? type}${multiple ? '...' : ''}`,
    ),
  ]);
  return expectLines('commands', lines.sort());
});

test('the check ids and their defaults', () =>
  expectLines('checks', knownChecks.map(({ id, severity }) => `${id} ${severity}`).sort()));

test('the config keys', () => expectLines('config-keys', Object.keys(configSchema.shape).sort()));
