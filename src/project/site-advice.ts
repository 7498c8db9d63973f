import { isPrivateHost } from '../model/hosts.js';
import { originOrPlaceholder } from './config-advice.js';
import type { Advice, Generator, Symptom } from './generator.js';

/** The site's URL in quotes. Where that is unknown, a placeholder for the user to fill in. */
export function urlValue(siteUrl: string | undefined): string {
  return `"${siteUrl ?? 'https://<your domain>/'}"`;
}

/** Whether a config has the right URL already, so that something else gave the build a wrong one. */
export function isRightUrl(configured: string | undefined, { siteUrl, listedUrl }: Symptom): boolean {
  if (!configured || !/^https?:\/\//.test(configured) || !URL.canParse(configured)) return false;
  const { hostname, href, origin } = new URL(configured);
  if (siteUrl) return href.replace(/\/?$/, '/') === siteUrl;
  return `${origin}/` !== listedUrl && !isPrivateHost(hostname) && !/(?:^|\.)example\.\w+$/.test(hostname);
}

/** For a generator that takes the origin and the base path from two settings: whether only the path is wrong. */
export function hasRightOrigin({ siteUrl, listedUrl = '' }: Symptom): boolean {
  return siteUrl !== undefined && listedUrl.startsWith(`${originOrPlaceholder(siteUrl)}/`);
}

/** The source of the first page concerned that has one. */
export function findSource(generator: Generator, { project, paths }: Symptom): string | undefined {
  if (!project) return undefined;
  const candidates = paths.flatMap((path) => generator.sourcesOf?.(path, project) ?? []);
  return candidates.find((file) => project.read(file) !== undefined);
}

/** For a setting that each page has for itself. */
export function addFrontMatter(code: string, file: string | undefined): Advice {
  const remedy = `Add ${code} to the front matter of each of these pages`;
  return file ? { remedy: `${remedy}, starting with ${file}.`, file } : { remedy: `${remedy}.` };
}
