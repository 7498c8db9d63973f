import type { CatalogPage } from '../catalog/page.js';
import type { GenerateExample } from '../model/generate-result.js';
import { hasHttpScheme } from '../model/url.js';
import { quote } from '../model/wording.js';
import type { GenerateFindings } from './findings.js';

/**
 * Finds records that repeat the path of the base URL, so that `/tools/a` is listed as `/tools/tools/a`. One such URL
 * may be a real page, so all must do it. By base URL, this holds the first example, or false once a relative URL does
 * not.
 */
export type RepeatedBasePaths = Map<string, GenerateExample | false>;

export function noteBasePath(
  repeats: RepeatedBasePaths,
  { site, address, fields: { url } }: CatalogPage,
  place: Omit<GenerateExample, 'message'>,
): void {
  const baseUrl = site?.baseUrl ?? '';
  const path = baseUrl.slice(address.origin.length + 1);
  // The home page is no evidence, since it is "/" whether the records count from the host or from the base.
  if (path === '' || typeof url !== 'string' || hasHttpScheme(url) || address.href === baseUrl) return;
  if (!`${address.href}/`.startsWith(baseUrl + path)) repeats.set(baseUrl, false);
  else if (!repeats.has(baseUrl)) {
    const message = `Every relative URL starts with the path of the base URL ${baseUrl}, so ${quote(url)} is listed as ${address.href}. Leave "/${path.slice(0, -1)}" out of the records, or write their URLs in full`;
    repeats.set(baseUrl, { message, ...place });
  }
}

export function mergeBasePaths(repeats: RepeatedBasePaths, later: RepeatedBasePaths): void {
  for (const [baseUrl, example] of later) if (!example || !repeats.has(baseUrl)) repeats.set(baseUrl, example);
}

export function warnOfRepeatedBasePaths(repeats: RepeatedBasePaths, findings: GenerateFindings): void {
  for (const example of repeats.values()) if (example) findings.report('record/base-path', example);
}
