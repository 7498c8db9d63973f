import { explainOtherCalendar } from '../../model/other-calendar.js';
import type { Remark } from '../report.js';

/** What to say in the place of "too old", "in the future" or "impossible" of a date in another calendar. */
export function remarkOnCalendar(text: string, now: number, noun = 'lastmod'): Remark | undefined {
  const other = explainOtherCalendar(text, now);
  return (
    other && { message: other.message, reason: `have a ${noun} in the ${other.name} calendar`, remedy: other.remedy }
  );
}
