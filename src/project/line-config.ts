import type { ConfigFile } from './config-advice.js';
import { lineAt, listProperties, type Property } from './config-text.js';
import type { Advice } from './generator.js';

/** A config in TOML, YAML, JSON or Python, as its extension says. */
export interface LineConfig extends ConfigFile {
  /** Its keys count in any letter case, as Hugo's do. */
  anyCase?: boolean;
}

const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;

/**
 * A setting at the top level. It is found by its line rather than by a parser, since a config may be Python, or YAML
 * with tags that only its generator knows.
 */
export function findKey({ path, text = '', anyCase }: LineConfig, key: string): Property | undefined {
  const name = new RegExp(`^${key}$`, anyCase ? 'i' : '');
  if (path.endsWith('.json')) return listProperties(text).find((property) => name.test(property.path));
  const isToml = path.endsWith('.toml');
  // In TOML, all that follows a table's header belongs to that table. Elsewhere it is indentation that nests.
  const top = isToml ? (text.split(/^[ \t]*\[+[\w."' -]+]+[ \t]*(?:#.*)?$/m)[0] ?? '') : text;
  const assignment = String.raw`^${isToml ? '[ \t]*' : ''}["']?(${key})["']?[ \t]*[=:]((?:${QUOTED}|[^#\r\n])*)`;
  const match = [...top.matchAll(new RegExp(assignment, `gm${name.flags}`))].at(-1);
  if (!match) return undefined;
  const source = (match[2] ?? '').trim();
  const isBare = /\.ya?ml$/.test(path) && /^[\w./]/.test(source);
  const string = new RegExp(`^(?:${QUOTED})$`).test(source) ? source.slice(1, -1) : isBare ? source : undefined;
  return { path: match[1] ?? key, source, string, line: lineAt(text, match.index) };
}

/** Changes a setting at the top level, or adds it. */
export function setKey(config: LineConfig, key: string, value: string): Advice {
  const { path: file, text } = config;
  const present = findKey(config, key);
  if (present) return { remedy: `Change ${present.path} to ${value} in ${file}.`, file, at: [present.line] };
  const code = file.endsWith('.json') ? `"${key}": ${value}` : `${key}${/\.ya?ml$/.test(file) ? ':' : ' ='} ${value}`;
  if (text === undefined) return { remedy: `Set ${code} in ${file}.` };
  return { remedy: `Add ${code} ${file.endsWith('.toml') ? 'at the top of' : 'to'} ${file}.`, file };
}
