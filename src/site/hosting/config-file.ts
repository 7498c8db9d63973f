import jsonc from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { z } from 'zod';
import { Locator } from '../../parse/position.js';
import { readHostFile, unreadable } from './project.js';

type Path = readonly PropertyKey[];

/** A host's JSON or TOML file, in the shape that its schema gives. */
interface ConfigFile<T> {
  value: T;
  /** The file and line of a value, such as `vercel.json:12` for `('redirects', 3)`. */
  placeOf: (...path: Path) => string;
}

/** `strict` is for hosts that refuse comments and trailing commas in JSON. */
export function readHostConfig<T>(file: string, schema: z.ZodType<T>, { strict = false } = {}): ConfigFile<T> {
  const text = readHostFile(file);
  const { value, lineOf } = file.endsWith('.toml') ? readToml(file, text) : readJson(file, text, strict);
  const placeOf = (...path: Path): string => [file, lineOf(path) ?? []].flat().join(':');
  const parsed = schema.safeParse(value);
  if (parsed.success) return { value: parsed.data, placeOf };
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  throw unreadable(placeOf(...path), path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
}

interface Parsed {
  value: unknown;
  lineOf: (path: Path) => number | undefined;
}

function readJson(file: string, text: string, strict: boolean): Parsed {
  const errors: jsonc.ParseError[] = [];
  const tree = jsonc.parseTree(text, errors, { disallowComments: strict, allowTrailingComma: !strict });
  const { locate } = new Locator(text, { line: 1, column: 1 });
  const [error] = errors;
  if (error || !tree) {
    const problem = error ? jsonc.printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&') : 'Empty';
    throw unreadable(`${file}:${locate(error?.offset ?? 0).line}`, `it is not valid JSON (${problem.toLowerCase()})`);
  }
  const lineOf = (path: Path): number => {
    const node = jsonc.findNodeAtLocation(tree, [...path] as jsonc.JSONPath);
    return node ? locate(node.offset).line : lineOf(path.slice(0, -1));
  };
  return { value: jsonc.getNodeValue(tree), lineOf };
}

function readToml(file: string, text: string): Parsed {
  let value: unknown;
  try {
    value = parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw unreadable(`${file}:${error.line}`, error.message.split('\n', 1)[0] ?? '');
  }
  // The parser keeps no positions. Rules are `[[name]]` tables, so the nth such heading is the nth rule.
  const headings = new Map<PropertyKey | undefined, number[]>();
  const keys = new Map<PropertyKey | undefined, number>();
  let isInTable = false;
  for (const [at, line] of text.split('\n').entries()) {
    const name = /^\s*\[\[\s*["']?([\w-]+)["']?\s*]]/.exec(line)?.[1];
    if (name !== undefined && !headings.get(name)?.push(at + 1)) headings.set(name, [at + 1]);
    isInTable ||= /^\s*\[/.test(line);
    const key = isInTable ? undefined : /^\s*["']?([\w-]+)["']?\s*=/.exec(line)?.[1];
    if (key !== undefined && !keys.has(key)) keys.set(key, at + 1);
  }
  return { value, lineOf: ([name, nth]) => headings.get(name)?.[Number(nth)] ?? keys.get(name) };
}
