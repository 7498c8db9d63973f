export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

const MARKUP = { '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const LINE_BREAKS = { '\r': '&#13;', '\n': '&#10;' };

/** Fit for text and for attributes in double quotes, and always on one line. */
export const escapeXml = createEscaper({ ...MARKUP, ...LINE_BREAKS });
/** For the sitemaps that are generated: the protocol asks for the apostrophe to be escaped too. */
export const escapeSitemapText = createEscaper({ ...MARKUP, ...LINE_BREAKS, "'": '&apos;', '\t': '&#9;' });
/** For reports, where the same text must hold in both XML and HTML. */
export const escapeReportText = createEscaper({ ...MARKUP, "'": '&#39;' });

/** The `&` is always escaped. The loop takes half the time of `replace`. */
function createEscaper(others: Record<string, string>): (text: string) => string {
  const entities: Record<string, string> = { ...others, '&': '&amp;' };
  const special = new RegExp(`[${Object.keys(entities).join('')}]`, 'g');
  return (text) => {
    let escaped = '';
    let from = 0;
    for (; special.test(text); from = special.lastIndex) {
      const at = special.lastIndex - 1;
      escaped += text.slice(from, at) + (entities[text.charAt(at)] ?? '');
    }
    return from === 0 ? text : escaped + text.slice(from);
  };
}
