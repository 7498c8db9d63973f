// Advice for a sitemap whose URLs the project spells out itself, in code or by hand. No setting reaches into it.
import { adviceAt, allOf, basePathOf, type ConfigFile, originOf } from './config-advice.js';
import { findLine, withoutComments } from './config-text.js';
import type { Advice, Spelling, Symptom } from './generator.js';

// The namespaces of a sitemap are URLs too.
const OWN_URL = /https?:\/\/(?!www\.(?:sitemaps\.org|w3\.org|google\.com)\/)[\w.:-]+/;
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

/** Changing trailingSlash would move every page, so it is the sitemap that gives way. */
export function followTrailingSlash(sitemap: ConfigFile, settings: ConfigFile, served: Spelling): Advice | undefined {
  const note = `The setting trailingSlash in ${settings.path} decides where the pages are, not how they are listed.`;
  return allOf(respell(sitemap, served), adviceAt(settings, /\btrailingSlash\b/, note) ?? note);
}

/** Undefined unless the file holds another origin than the site's. */
export function replaceOrigin(file: ConfigFile | undefined, { siteUrl }: Symptom): Advice | undefined {
  const written = OWN_URL.exec(withoutComments(file?.text ?? ''))?.[0];
  if (!file || !written || written === originOf(siteUrl)) return undefined;
  return adviceAt(file, OWN_URL, `Replace ${written} with ${originOf(siteUrl)} in ${file.path}.`);
}

export function startWithSiteUrl(sitemap: ConfigFile, { siteUrl }: Symptom): Advice {
  const remedy = `Start each URL in ${sitemap.path} with ${originOf(siteUrl)}${siteUrl ? basePathOf(siteUrl) : ''}.`;
  return adviceAt(sitemap, OWN_URL, remedy) ?? atEntry(sitemap, remedy);
}

export function leaveOut(sitemap: ConfigFile, { paths }: Symptom): Advice {
  return atEntry(sitemap, `Leave ${paths.map((path) => `/${path}`).join(', ')} out of ${sitemap.path}.`);
}

/** `name` is what the file calls the date. Undefined unless the file takes the time of day. */
export function removeBuildDate(sitemap: ConfigFile | undefined, name: string): Advice | undefined {
  const remedy = `Remove ${name} from ${sitemap?.path ?? ''}, or give it the date on which each page last changed.`;
  const now = String.raw`(?:new Date\(\)|Date\.now\(\))`;
  if (!findLine(sitemap?.text, new RegExp(now))) return undefined;
  return (
    adviceAt(sitemap, new RegExp(`\\b${name}\\b.*${now}`), remedy) ??
    adviceAt(sitemap, new RegExp(`\\b${name}\\b`), remedy)
  );
}
