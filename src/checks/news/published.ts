import { parseW3cDate, type W3cDate } from '../../model/dates.js';
import { childOf, type Element } from '../../model/element.js';

/** The publication date of a `news:news`. The XSD lets a time without a zone through, which is then read as UTC. */
export function publishedOf(news: Element): { element: Element; date: W3cDate; lacksZone: boolean } | undefined {
  const element = childOf(news, 'publication_date');
  if (!element) return undefined;
  const exact = parseW3cDate(element.text);
  const date =
    exact ?? parseW3cDate(`${element.text}Z`) ?? parseW3cDate(element.text.replace(/(?<=^.{10})(Z|[+-].{5})$/, ''));
  return date && { element, date, lacksZone: !exact && date.start === date.end };
}
