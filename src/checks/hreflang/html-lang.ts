import { looksMissing } from '../../model/error-page.js';
import { memoize } from '../../model/memoize.js';
import { isIndexable, localesOf } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, type CheckExample, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';

const marked = (lang: string): CheckExample =>
  audited({ 'bottes.html': html().replace('<html>', `<html lang="${lang}">`) }, [
    url(`${SITE}bottes.html`, alternate('fr-FR', `${SITE}bottes.html`)),
  ]);

export const hreflangHtmlLang = createCheck({
  id: 'hreflang/html-lang',
  title: "A page's lang attribute is another language than its hreflang",
  severity: 'info',
  requiredBy: 'house',
  source: 'hreflang',
  why: 'Google detects the language from the text, and ignores the attribute. But a mismatch often means that the page was never translated, or that two alternates are swapped.',
  remedy: 'Look at the page. Then correct <html lang>, the hreflang code or the translation.',
  needs: ['pages', 'lang'],
  failing: marked('en'),
  passing: marked('fr'),
  page(page, report, { alternates }) {
    const { lang = '' } = page;
    const language = languageOf(lang);
    if (!language || !isIndexable(page) || looksMissing(page)) return;
    const codes = localesOf(page.url, [...alternates, ...page.alternates]).filter(languageOf);
    if (!codes[0] || codes.some((code) => languageOf(code) === language)) return;
    report({
      message: `The page has lang=${quote(lang)}, and lists itself as ${quote(codes[0])}`,
      reason: `have lang=${quote(lang)} and the hreflang ${quote(codes[0])}`,
      locale: codes[0],
    });
  },
});

/** One name for a language that has several, as `iw` and `he`, or `nb` and `no`. */
const usualName = memoize((name) => Intl.getCanonicalLocales(name.replace(/^n[bn]$/, 'no'))[0]?.split('-', 1)[0]);

function languageOf(code: string): string | undefined {
  const name = /^[a-z]{2,3}(?![a-z])/.exec(code.toLowerCase())?.[0];
  return name && name !== 'und' ? usualName(name) : undefined;
}
