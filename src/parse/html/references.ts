import { hasWord, scanTags } from './tags.js';

/** The scripts and styles that a page loads, and its links, as they are written. */
export function readReferences(html: string): { assets: string[]; links: string[] } {
  const found = { assets: [] as string[], links: [] as string[] };
  scanTags(html, {
    open(name, tag) {
      if (name !== 'a' && name !== 'link' && name !== 'script') return false;
      const { src, href, rel } = tag.attributes;
      if (name === 'script' && src) found.assets.push(src.trim());
      else if (name === 'a' && href) found.links.push(href.trim());
      else if (href && (hasWord(rel, 'stylesheet') || hasWord(rel, 'modulepreload'))) found.assets.push(href.trim());
      return false;
    },
  });
  return found;
}
