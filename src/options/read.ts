import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ParseError } from 'jsonc-parser';

/** The value that a config file holds, not yet validated. */
export async function readConfigFile(path: string): Promise<unknown> {
  const extension = extname(path).toLowerCase();
  if (/^\.[cm]?js$/.test(extension)) return defaultExport(await import(pathToFileURL(path).href));
  if (/^\.[cm]?ts$/.test(extension)) {
    const { createJiti } = await import('jiti');
    return defaultExport(await createJiti(import.meta.url, { fsCache: false }).import(path));
  }
  const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  if (extension === '.yaml' || extension === '.yml') return (await import('yaml')).parse(text) ?? {};
  if (/^\.jsonc?$/.test(extension)) return parseJsonWithComments(text);
  throw new Error('its name must end in .ts, .js, .mjs, .json or .yaml.');
}

async function parseJsonWithComments(text: string): Promise<unknown> {
  const { default: jsonc } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split('\n').length;
  const problem = jsonc
    .printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new Error(`line ${line} is not valid JSON (${problem}).`);
}

function defaultExport(module: unknown): unknown {
  if (typeof module === 'object' && module !== null && 'default' in module) return module.default;
  throw new Error('it has no default export. Write "export default { … }".');
}
