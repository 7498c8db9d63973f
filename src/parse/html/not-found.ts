import { decodeHTML } from 'entities';
import type { ErrorSign } from '../../model/error-page.js';
import type { Page } from '../../model/page.js';
import { clip } from '../../model/wording.js';
import { readContent } from './content.js';
import { readShown, type Shown } from './shown.js';
import { collapseSpaces } from './tags.js';

const either = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})$`);

/** What only an error page calls itself. */
const SAYS_MISSING = either(
  "(?:(?:the|this|that|requested) )*(?:page|file|product|item|article|post|content|url)(?: you(?: are|'re| were)? (?:looking for|requested))? (?:(?:was |is )?not found|(?:could|can) ?(?:not|n't|'t) be found|does ?n[o']t exist|no longer exists)",
  "we (?:could|can) ?(?:not|n't|'t) find (?:the|this|that) page(?: you(?: are|'re| were)? looking for)?",
  'nothing found',
  '(?:die |diese )?seite (?:wurde |konnte )?nicht gefunden(?: werden)?',
  'page (?:introuvable|non trouvée)',
  'página (?:no|não) encontrada',
  'pagina (?:non trovata|niet gevonden)',
  'nie znaleziono strony',
  'страница не найдена',
  '(?:お探しの)?ページ[がは]見つかりません(?:でした)?',
  '页面(?:未找到|不存在)',
);
/** Also what an article about that status may be called. */
const NAMES_STATUS = either(
  '(?:410 )?not found|410 gone|(?:500 )?internal server error|(?:503 )?service unavailable|403 forbidden',
);
const STATUS_NUMBER = /^(?:(?:http|error|erreur|fehler) )*404(?: error)?(?: |$)/;
const APOLOGY = /^(?:oops|whoops|ups|sorry|uh oh) /;
const EXPLAINS = /\b(?:how|what|why|fix|guide|means?|explained|causes?|wie|was bedeutet|comment|cómo|qué)\b/i;
/** It finds the pages that are worth reading whole. */
const HINT =
  /404|found|find|exist|gone|error|unavailable|forbidden|gefunden|trouv|encontrada|trovata|gevonden|znaleziono|найдена|見つかりません|未找到|不存在/i;
/** In characters of main text. Suggestions make an error page long; an article under the same title is longer. */
const LONGEST = { saysMissing: 5000, namesStatus: 800 };

/** What marks a page as missing, judged by itself. `start` is what it shows first, and `phrases` are the user's. */
export function findNotFoundSign(
  { url, title = '', rendered }: Page,
  html: string,
  start: Shown,
  phrases: readonly string[],
): ErrorSign | undefined {
  if (start.text === '' && !start.hasMedia && (rendered || !start.hasScripts)) return { kind: 'empty' };
  const shown = phrases.length > 0 ? simplify(`${title} ${decodeHTML(readShown(html).text)}`) : '';
  const phrase = phrases.find((wanted) => shown.includes(simplify(wanted)));
  if (phrase) return { kind: 'phrase', text: phrase };

  const heading = collapseSpaces(decodeHTML(start.heading));
  if (!mayNameError(`${title} ${heading}`) || EXPLAINS.test(`${title} ${heading}`)) return undefined;
  const name = [title, heading].find((candidate) => {
    const longest = longestErrorPage(candidate);
    return longest > 0 && readContent(html, url).text.length < longest;
  });
  return name === undefined ? undefined : { kind: 'title', text: clip(name, 100) };
}

/** False for a title or a heading that cannot be that of an error page. */
export function mayNameError(text: string): boolean {
  return HINT.test(text);
}

/** How much text an error page under this title may have; 0 if it is not the title of one. */
function longestErrorPage(title: string): number {
  let longest = 0;
  // The site's name stands before or after.
  for (const part of simplify(title).split(/ [-–—/] |[|:·•»]/)) {
    const words = collapseSpaces(part.replace(/[.,!()。…]/g, ' ')).replace(APOLOGY, '');
    const rest = words.replace(STATUS_NUMBER, '');
    if (SAYS_MISSING.test(rest)) return LONGEST.saysMissing;
    // A bare 404 may be an issue, an episode or a model.
    if (NAMES_STATUS.test(rest) || (rest === '' && words.length > '404'.length)) longest = LONGEST.namesStatus;
  }
  return longest;
}

function simplify(text: string): string {
  return collapseSpaces(text.toLowerCase().replaceAll('’', "'"));
}
