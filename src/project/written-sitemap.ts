// Advice for a sitemap whose URLs the project spells out itself, in code or by hand. No setting reaches into it.
import { escapePattern } from '../model/pattern.js';
import { adviceAt, allOf, basePathOf, type ConfigFile, originOrPlaceholder } from './config-advice.js';
import { findLine } from './config-text.js';
import type { Advice, Spelling, Symptom } from './generator.js';

const ENTRY = /<loc>|(?<!\()\burl[:,]/;
const ENDINGS: Record<Spelling, string> = {
  '/a/': 'with a slash',
  '/a': 'without a closing slash or .html',
  '/a.html': 'with .html',
};

function atEntry({ path, text }: ConfigFile, remedy: string): Advice {
  if (text === undefined) return { remedy };
  return { remedy, file: path, at: [findLine(text, ENTRY) ?? []].flat() };
}

export function respell(sitemap: ConfigFile, spelling: Spelling): Advice {
  return atEntry(sitemap, `Write each page's URL in ${sitemap.path} ${ENDINGS[spelling]}.`);
}

/** Advises to change the sitemap and not `trailingSlash`, since changing that would move every page. */
export function followTrailingSlash(sitemap: ConfigFile, settings: ConfigFile, served: Spelling): Advice | undefined {
  const note = `The setting trailingSlash in ${settings.path} decides where the pages are, not how they are listed.`;
  return allOf(respell(sitemap, served), adviceAt(settings, /\btrailingSlash\b/, note) ?? note);
}

/** Matches the wrong origin exactly. Other URLs in the same file may be those of an API. */
function listedOrigin({ listedUrl }: Symptom): RegExp | undefined {
  return listedUrl ? new RegExp(`${escapePattern(originOrPlaceholder(listedUrl))}(?![\\w.:-])`) : undefined;
}

/** Undefined unless the file holds the wrong origin. */
export function replaceOrigin(file: ConfigFile | undefined, symptom: Symptom): Advice | undefined {
  const wrong = listedOrigin(symptom);
  const remedy = `Replace ${originOrPlaceholder(symptom.listedUrl)} with ${originOrPlaceholder(symptom.siteUrl)} in ${file?.path ?? ''}.`;
  return wrong && adviceAt(file, wrong, remedy);
}

export function startWithSiteUrl(sitemap: ConfigFile, symptom: Symptom): Advice {
  const { siteUrl } = symptom;
  const remedy = `Start each URL in ${sitemap.path} with ${originOrPlaceholder(siteUrl)}${siteUrl ? basePathOf(siteUrl) : ''}.`;
  const listed = listedOrigin(symptom);
  return (listed && adviceAt(sitemap, listed, remedy)) ?? atEntry(sitemap, remedy);
}

export function leaveOut(sitemap: ConfigFile, { paths }: Symptom): Advice {
  return atEntry(sitemap, `Leave ${paths.map((path) => `/${path}`).join(', ')} out of ${sitemap.path}.`);
}

/** `name` is the file's key for the date, such as `lastmod`. Undefined if the file does not read the clock. */
export function removeBuildDate(sitemap: ConfigFile, name: string): Advice | undefined {
  const remedy = `Remove ${name} from ${sitemap.path}, or give it the date on which each page last changed.`;
  const now = String.raw`(?:new Date\(\)|Date\.now\(\))`;
  if (sitemap.text === undefined) return { remedy };
  if (!findLine(sitemap.text, new RegExp(now))) return undefined;
  return (
    adviceAt(sitemap, new RegExp(`\\b${name}\\b.*${now}`), remedy) ??
    adviceAt(sitemap, new RegExp(`\\b${name}\\b`), remedy)
  );
}
