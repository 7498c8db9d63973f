import { findLine, findProperty, type Property } from './config-text.js';
import type { Advice, ProjectFiles, Symptom } from './generator.js';

/** A file that advice is about. Without `text` the run could not read it, and `path` is its usual name. */
export interface ConfigFile {
  path: string;
  text?: string | undefined;
}

export function configOf(project: ProjectFiles | undefined, usualPath: string): ConfigFile {
  return project?.config ?? { path: usualPath };
}

/** The first of these files that the project has. */
export function findFile(project: ProjectFiles | undefined, paths: string[]): ConfigFile | undefined {
  return paths.map((path) => ({ path, text: project?.read(path) })).find(({ text }) => text !== undefined);
}

/**
 * Changes the property at a path such as `build.format`, or adds it to the innermost object that is there.
 * Undefined if it has that value already, for then the fault lies elsewhere.
 */
export function setProperty({ path: file, text }: ConfigFile, path: string, value: string): Advice | undefined {
  const present = findProperty(text, path);
  if (present) return changeProperty({ path: file, text }, present, value);
  const keys = path.split('.');
  let code = `${keys.pop() ?? ''}: ${value}`;
  for (let key = keys.at(-1); key; keys.pop(), key = keys.at(-1)) {
    const isCall = key.endsWith('()');
    const line = isCall
      ? findLine(text, new RegExp(`\\b${key.slice(0, -2)}\\(`))
      : findProperty(text, keys.join('.'))?.line;
    const parent = isCall ? `the options of ${key}` : withoutCall(keys.join('.'));
    if (line) return { remedy: `Add ${code} to ${parent} in ${file}.`, file, at: [line] };
    if (isCall) return { remedy: `Set ${code} in ${parent} in ${file}.` };
    code = `${key}: { ${code} }`;
  }
  return text === undefined ? { remedy: `Set ${code} in ${file}.` } : { remedy: `Add ${code} to ${file}.`, file };
}

function changeProperty({ path: file, text }: ConfigFile, present: Property, value: string): Advice | undefined {
  if (value === (present.string === undefined ? present.source : quote(present.string))) return undefined;
  // Canonicals and feeds often share the constant, so it is the thing to change.
  const isConstant = present.string !== undefined && /^\w+$/.test(present.source);
  const constant = isConstant ? findLine(text, new RegExp(`\\bconst ${present.source}\\b`)) : undefined;
  const change = `${constant ? `the constant ${present.source}` : withoutCall(present.path)} to ${value} in ${file}.`;
  const variable = /^(?:process|import\.meta)\.env\.(\w+)\s*(?:$|\|\||\?\?)/.exec(present.source)?.[1];
  const hint =
    variable && value.startsWith("'") ? ` Or give that value to the variable ${variable} for the build.` : '';
  return { remedy: `Change ${change}${hint}`, file, at: [constant ?? present.line] };
}

function withoutCall(path: string): string {
  return path.replace(/^\w+\(\)\./, '');
}

/** Adds strings to the list at a path, or the list itself. A single string there becomes a list. */
export function extendList(config: ConfigFile, path: string, items: string[]): Advice | undefined {
  const list = items.map(quote).join(', ');
  const present = findProperty(config.text, path);
  if (!present) return setProperty(config, path, `[${list}]`);
  if (/^['"`]/.test(present.source)) return setProperty(config, path, `[${present.source}, ${list}]`);
  return {
    remedy: `Add ${list} to the list ${withoutCall(path)} in ${config.path}.`,
    file: config.path,
    at: [present.line],
  };
}

/** Advice at the first line of a file whose code has the pattern. Undefined if none has. */
export function adviceAt(file: ConfigFile | undefined, pattern: RegExp, remedy: string): Advice | undefined {
  const line = findLine(file?.text, pattern);
  return file && line && { remedy, file: file.path, at: [line] };
}

/**
 * Joins several steps into one advice, which points at the first step that names a line. A string adds a sentence.
 * Undefined if there are only strings, since then nothing needs changing.
 */
export function allOf(...steps: (Advice | string | false | undefined)[]): Advice | undefined {
  const advice = steps.filter((step) => typeof step === 'object');
  if (advice.length === 0) return undefined;
  const remedy = steps.flatMap((step) => (typeof step === 'object' ? step.remedy : step ? [step] : [])).join(' ');
  return { ...(advice.find((step) => step.at) ?? advice[0]), remedy };
}

export function quote(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

/** The site's origin. Where that is unknown, a placeholder for the user to fill in. */
export function originOrPlaceholder(siteUrl: string | undefined): string {
  return siteUrl ? new URL(siteUrl).origin : 'https://<your domain>';
}

/** The same, as a string in code. */
export function originValue(siteUrl: string | undefined): string {
  return quote(originOrPlaceholder(siteUrl));
}

/** The path of a site's URL, such as `/docs`. It is empty for a site at the top of its host. */
export function basePathOf(siteUrl: string): string {
  return new URL(siteUrl).pathname.replace(/\/$/, '');
}

/** The site's base path, or undefined if the run cannot tell. With no listed URL, an empty path is only a guess. */
export function seenBasePath({ siteUrl, listedUrl }: Symptom): string | undefined {
  const path = siteUrl && basePathOf(siteUrl);
  return path === '' && listedUrl === undefined ? undefined : path;
}

/** Advice that makes the base path setting agree with the site's URL. `end` is `/` for generators that want one. */
export function setBasePath(config: ConfigFile, path: string, symptom: Symptom, end = ''): Advice | undefined {
  const wanted = seenBasePath(symptom);
  const present = findProperty(config.text, path);
  // A base path that code computes cannot be read. If the origin is wrong, that alone may explain the fault.
  const mayBeRight =
    present &&
    present.string === undefined &&
    originOrPlaceholder(symptom.listedUrl) !== originOrPlaceholder(symptom.siteUrl);
  if (wanted === undefined || mayBeRight) return undefined;
  // Without the config, the listed URLs show which base path it has.
  const listed = config.text === undefined && symptom.listedUrl ? basePathOf(symptom.listedUrl) : '';
  if ((present?.string ?? listed).replace(/^\/|\/$/g, '') === wanted.slice(1)) return undefined;
  return setProperty(config, path, quote(wanted + end));
}
