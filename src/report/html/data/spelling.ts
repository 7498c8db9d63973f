/** Turns percent escapes into the letters that they stand for, so that a Japanese slug can be read and searched. */
export function decodeUrls(text: string): string {
  if (!text.includes('%')) return text;
  // Only what is beyond ASCII: a decoded %2F or %20 would look like another URL.
  return text.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** The form in which a search compares texts: decoded, in lower case, and with composed accents. */
export function searchForm(text: string): string {
  return decodeUrls(text).toLowerCase().normalize();
}

/** The search forms of a typed word. A pasted address may have a Unicode host or a fragment, so it has a second one. */
export function spellingsOf(word: string): string[] {
  return [...new Set([word, asHref(word)].map(searchForm))];
}

/** A full URL as a browser would ask for it. Any other text stays as it is. */
export function asHref(text: string): string {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text).href.replace(/#.*/, '') : text;
}
