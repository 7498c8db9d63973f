import { findProperty } from './config-text.js';
import type { Advice, ProjectFiles } from './generator.js';

/** A JavaScript config. Without `text` it was not seen, and `path` is the name that it usually has. */
export interface ConfigFile {
  path: string;
  text?: string | undefined;
}

export function configOf(project: ProjectFiles | undefined, usualPath: string): ConfigFile {
  return project?.config ?? { path: usualPath };
}

/** Changes the property at a path such as `build.format`, or adds it to the innermost object that is there. */
export function setProperty({ path: file, text }: ConfigFile, path: string, value: string): Advice {
  const present = findProperty(text, path);
  if (present) return { remedy: `Change ${path} to ${value} in ${file}.`, file, at: [present.line] };
  const keys = path.split('.');
  let code = `${keys.pop() ?? ''}: ${value}`;
  while (keys.length > 0) {
    const parent = findProperty(text, keys.join('.'));
    if (parent) return { remedy: `Add ${code} to ${parent.path} in ${file}.`, file, at: [parent.line] };
    code = `${keys.pop() ?? ''}: { ${code} }`;
  }
  return text === undefined ? { remedy: `Set ${code} in ${file}.` } : { remedy: `Add ${code} to ${file}.`, file };
}

/** Several changes as one advice, at the place of the first that has a line. Strings are further sentences. */
export function allOf(...steps: (Advice | string | false | undefined)[]): Advice | undefined {
  const advice = steps.filter((step) => typeof step === 'object');
  if (advice.length === 0) return undefined;
  const remedy = steps.flatMap((step) => (typeof step === 'object' ? step.remedy : step || [])).join(' ');
  return { ...(advice.find((step) => step.at) ?? advice[0]), remedy };
}

export function quote(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

/** The site's origin as a value, or what to put there. */
export function originValue(siteUrl: string | undefined): string {
  return siteUrl ? quote(new URL(siteUrl).origin) : "'https://<your domain>'";
}

/** As in `/docs`. It is empty for a site at the root. */
export function basePathOf(siteUrl: string): string {
  return new URL(siteUrl).pathname.replace(/\/$/, '');
}
