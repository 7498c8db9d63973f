const SITEMAP_LINE = /^(?:\xef\xbb\xbf)?\s*sitemap\s*:\s*([^\s#]+)/i;

/**
 * robots.txt with exactly one `Sitemap:` line for each of `wanted` and none for `retired`. Every other byte stays, so
 * the text is Latin-1, whatever its encoding.
 */
export function withSitemapLines(
  text: string | undefined,
  wanted: readonly string[],
  retired: readonly string[],
): string {
  const newline = /\r\n?|\n/.exec(text ?? '')?.[0] ?? '\n';
  const missing = new Set(wanted);
  const kept = (text ?? '').split(/(?<=\n|\r(?!\n))/).filter((line) => {
    const url = SITEMAP_LINE.exec(line)?.[1];
    if (url === undefined) return true;
    return wanted.includes(url) ? missing.delete(url) : !retired.includes(url);
  });
  const rest = kept.join('');
  if (missing.size === 0) return rest;
  const gap = rest === '' || /[\r\n]$/.test(rest) ? '' : newline;
  return rest + gap + [...missing].map((url) => `Sitemap: ${url}${newline}`).join('');
}
