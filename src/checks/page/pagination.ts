import type { Page } from '../../model/page.js';

const WORD = 'page|paged|pagina|pagine|seite|strona|sida|side|sayfa|halaman|trang';
/** As in `/page/2/`, `/page2/`, `/page-2.html`, `?page=2` and Pelican's `index2.html`. A longer number is an id. */
const NUMBERED = new RegExp(
  `(?:/(?:(?:${WORD})[-_/]?|index[-_]?)|[?&](?:${WORD})=)[1-9]\\d{0,3}(?:/|/index\\.html?|\\.html?)?$`,
  'i',
);
const BARE_NUMBER = /\/([1-9]\d{0,3})(?:\/|\.html)?$/;

/** Whether it is a further page of a list. A bare number, as in `/blog/2/`, counts only if the title calls it a page. */
export function continuesList({ url, title = '' }: Page): boolean {
  if (NUMBERED.test(url)) return true;
  const number = BARE_NUMBER.exec(url)?.[1];
  return number !== undefined && new RegExp(`\\b(?:${WORD}|página) ${number}\\b`, 'i').test(title);
}
