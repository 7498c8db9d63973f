/** Names that many sections of many sites use, so that two pages with one of them have nothing else in common. */
const GENERIC = new Set(
  `about aboutus account admin advanced all amp api app apps architecture archive archives article articles authentication
  basics bestpractices blog changelog cli comments concepts config configuration configure contact contactus contributing
  create default delete deploy deployment description details docs documentation download downloads edit en errors events
  example examples faq faqs features feed gallery general getstarted gettingstarted glossary guide guides help home howto
  index info install installation intro introduction limitations limits list login main manual migration misc more new
  news nextsteps options other overview page pages photos post posts prerequisites pricing print product products
  quickstart readme reference releasenotes releases requirements resources reviews rss search security services settings
  setup shop specs start summary support team test testing tools troubleshooting tutorial tutorials update upgrade
  upgrading usage videos view welcome whatsnew`.split(/\s+/),
);
const GUIDE = /^(?:user|admin|operator|developer|contributor)s?-?(?:guides?|manual)$/;
/** Some systems leave these out of a slug. */
const FILLERS = new Set('a an and for is of the your'.split(' '));

/** A text as words in lower case, joined by hyphens. Latin letters lose their accents, and "C++" and "C#" stay apart. */
export function toWords(text: string): string {
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(text)) return text;
  const lower = text.toLowerCase();
  const plain = /^[ -~]*$/.test(lower) ? lower : withoutAccents(lower);
  const words = plain.replace(/['’]/g, '').match(/[\p{L}\p{N}\p{M}]+(?:\+\+|[+#](?![\p{L}\p{N}]))?/gu);
  return words?.join('-') ?? plain;
}

function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .replaceAll('ß', 'ss')
    .normalize();
}

/** Equal for `GettingStarted`, `getting-started` and `getting/started`. Numbers stay apart: 1.10 is not 11.0. */
export function withoutSeparators(words: string): string {
  return words.replace(/[-/](?!(?<=\d.)\d)/g, '');
}

export function isGeneric(words: string): boolean {
  return GENERIC.has(withoutSeparators(words)) || GUIDE.test(words);
}

/**
 * The words without fillers. `ue`, `oe` and `ae` lose their `e`, so that `groesse` equals `grösse` without its accent.
 */
export function keywordsOf(words: string): string[] {
  return words
    .replace(/([aou])e/g, '$1')
    .split('-')
    .filter((word) => word !== '' && !FILLERS.has(word));
}

/** How many words a name has. Chinese, Japanese, Korean and Thai say in about two letters what takes a word elsewhere. */
export function countWords(words: string): number {
  const dense = words.match(/[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0;
  return Math.max(keywordsOf(words).length, Math.floor(dense / 2));
}

/** Whether a name is so particular that two pages would hardly get it by chance. */
export function isDistinctive(words: string): boolean {
  return countWords(words) >= 3 && !isGeneric(words);
}
