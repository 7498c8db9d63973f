import { parseW3cDate } from './dates.js';

const YEAR_FIRST =
  /^(\d{4})[-/.]?(\d\d|(?<=\D)\d(?=\D))[-/.]?(\d\d|(?<=\D)\d)(?:[T ]\s*(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const HTTP_DATE = /^(?:[a-z]{3}, )?(\d\d?) ([a-z]{3}) (\d{4}) (\d\d:\d\d(?::\d\d)?) (GMT|UTC|[+-]\d{4})$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The form that both the XSD and Google accept, for a date that has exactly one reading. A time needs a zone. */
export function repairDate(text: string): string | undefined {
  const [, httpDay, monthName = '', httpYear, httpTime, httpZone] = HTTP_DATE.exec(text) ?? [];
  if (httpDay) {
    return repairDate(
      `${httpYear ?? ''}-${MONTHS.indexOf(monthName.toLowerCase()) + 1}-${httpDay} ${httpTime ?? ''}${httpZone ?? ''}`,
    );
  }

  const [, a, b = '', lastYear = ''] = YEAR_LAST.exec(text) ?? [];
  if (a) {
    const readings = new Set([repairDate(`${lastYear}-${a}-${b}`), repairDate(`${lastYear}-${b}-${a}`)]);
    readings.delete(undefined);
    return readings.size === 1 ? [...readings][0] : undefined;
  }

  const [, year, month = '', day = '', hours, minutes = '', seconds = '00', zone] = YEAR_FIRST.exec(text) ?? [];
  if (!year || (hours !== undefined && zone === undefined)) return undefined;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const offset = zone && /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  const repaired = hours ? `${date}T${hours.padStart(2, '0')}:${minutes}:${seconds.replace(',', '.')}${offset}` : date;
  return parseW3cDate(repaired) ? repaired : undefined;
}
