import { readFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ParseError } from 'jsonc-parser';

/** Names that a script lacks for want of an import, and that are therefore no value without its quotes. */
const KNOWN_NAME = /^(define[A-Z]\w+|require|module|exports|__dirname|__filename) /;
/** Syntax errors that name only what is imported, and whose words are the remedy. */
const ABOUT_MODULES = /^(The requested module|Named export|Cannot use import|Unexpected token 'export')/;

/** The value that a config file holds, not yet validated. Any line of it may hold a secret, so no error quotes one. */
export async function readConfigFile(path: string): Promise<unknown> {
  const extension = extname(path).toLowerCase();
  if (/^\.[cm]?[jt]s$/.test(extension)) {
    const module = await importScript(path).catch((error: unknown) => {
      throw withoutSource(error, path);
    });
    return defaultExport(module);
  }
  const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  if (extension === '.yaml' || extension === '.yml') return parseYaml(text);
  if (/^\.jsonc?$/.test(extension)) return parseJsonWithComments(text);
  throw new Error('its name must end in .ts, .js, .mjs, .json or .yaml.');
}

async function importScript(path: string): Promise<unknown> {
  if (/js$/i.test(path)) return import(pathToFileURL(path).href);
  const { createJiti } = await import('jiti');
  return createJiti(import.meta.url, { fsCache: false }).import(path);
}

function withoutSource(error: unknown, path: string): unknown {
  if (!(error instanceof Error)) return error;
  const { name, message, stack = '' } = error;
  const line = /^:(\d+)/.exec(stack.split(basename(path))[1] ?? '')?.[1];
  const place = line === undefined ? 'it' : `line ${line}`;
  if (name === 'ReferenceError' && !KNOWN_NAME.test(message))
    return new Error(`${place} uses a name that is not defined. Import it, or put it in quotes if it is text.`);
  const isSyntax = name === 'SyntaxError' || message.startsWith('ParseError');
  if (!isSyntax || ABOUT_MODULES.test(message)) return error;
  return new Error(`${place} has a syntax error.${line === undefined ? ` To see where, run: node ${path}` : ''}`);
}

async function parseYaml(text: string): Promise<unknown> {
  const { parseDocument, visit } = await import('yaml');
  const document = parseDocument(text, { logLevel: 'error' });
  const refusal = (offset: number, problem: string): Error =>
    new Error(
      `line ${lineAt(text, offset)} is not valid YAML (${problem}). Check its indentation, and put a value with ": " or a leading symbol in quotes.`,
    );
  // A value that starts with "!" is only warned of, and then lost.
  const [first] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (first) throw refusal(first.pos[0], first.code.replaceAll('_', ' ').toLowerCase());
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document)) throw refusal(alias.range?.[0] ?? 0, 'unknown alias');
    },
  });
  return document.toJS() ?? {};
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

async function parseJsonWithComments(text: string): Promise<unknown> {
  const { default: jsonc } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const problem = jsonc
    .printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new Error(`line ${lineAt(text, first.offset)} is not valid JSON (${problem}).`);
}

function defaultExport(module: unknown): unknown {
  if (typeof module === 'object' && module !== null && 'default' in module) return module.default;
  throw new Error('it has no default export. Write "export default { … }".');
}
