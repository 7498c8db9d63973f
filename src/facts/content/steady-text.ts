import { collapseSpaces } from '../../parse/html/tags.js';

const YEARS = String.raw`(?:19|20)\d\d(?: ?[-–—~] ?(?:19|20)\d\d)?`;
const COPYRIGHT_YEARS = new RegExp(String.raw`(©|\(c\)|copyright)(\D{0,40}?)${YEARS}|${YEARS}(?= ?©)`, 'gi');

const COUNT = String.raw`\d{1,9}(?:[.,' ]\d{3}){0,3}(?:[.,]\d)?[km]?\+?`;
const COUNTED = [
  '(?:page ?)?views?|comments?|likes?|shares?|reads|repl(?:y|ies)|responses?|downloads|votes?|(?:customer )?reviews?|ratings?|followers|hits',
  'aufrufe?|kommentare?|bewertungen|vues|commentaires?|avis|visitas|comentarios?|visualizzazioni|commenti|reacties',
].join('|');
const PERIOD = '(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year)s?';
const WORD = String.raw`[^\s\d.,]{1,12}`;
/** In figures, or with the name of a month in any language. */
export const DAY_IN_TEXT = [
  String.raw`\d{4}-\d\d-\d\d`,
  String.raw`\d\d?[./]\d\d?[./]\d{4}`,
  String.raw`\d\d?(?:st|nd|rd|th|\.)? (?:de )?${WORD}\.?,? (?:de )?(?:19|20)\d\d`,
  String.raw`[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? (?:19|20)\d\d`,
].join('|');
export const TIME_IN_TEXT = String.raw`\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]m\b)?(?:z\b| ?(?:utc|gmt)\b)?(?:[+-]\d\d:?\d\d)?`;

/** What a page fills in from a counter or the clock. Each must be certain, since a change in it is then none at all. */
const READINGS = [
  `(?:${COUNT}|no|one) (?:${COUNTED})`,
  String.raw`(?:${COUNTED})(?:: ?| \()${COUNT}`,
  `(?:viewed|read|seen|visited|accessed|downloaded|shared) (?:${COUNT} times?|once)`,
  `${COUNT} (?:people|users|visitors|customers) (?:are )?(?:viewing|looking|watching|online)`,
  `(?:about |over |almost )?(?:${COUNT} ?|an? |one |a few )${PERIOD} ago`,
  `vor (?:${COUNT}|eine[mr]) (?:sekunden?|minuten?|stunden?|tag(?:en)?|wochen?|monat(?:en)?|jahr(?:en)?)`,
  `il y a (?:${COUNT}|une?) (?:secondes?|minutes?|heures?|jours?|semaines?|mois|ans?)`,
  `hace (?:${COUNT}|una?) (?:segundos?|minutos?|horas?|días?|semanas?|mes(?:es)?|años?)`,
  `(?:(?:last )?(?:updated|modified)|last edited|generated)(?: on| at|:)? (?:${DAY_IN_TEXT})(?:(?:t|,? at |,? )${TIME_IN_TEXT})?`,
];
const READING = new RegExp(String.raw`\b(?:${READINGS.join('|')})\b`, 'gi');

/** A text without the years of a copyright, its counters and its readings of the clock. */
export function steadyText(text: string): string {
  return collapseSpaces(text).replace(COPYRIGHT_YEARS, '$1$2').replace(READING, '');
}
