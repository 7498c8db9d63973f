import { DAY, formatDay } from './dates.js';
import { memoize } from './memoize.js';

/** How many years each is behind the Gregorian calendar, give or take one. */
const YEARS_BEHIND = { persian: 621, islamic: 579, buddhist: -543 };
/** No page on the web is older. */
const FIRST_YEAR = 1990;
const FORM = /^(1[34]\d\d|2[5-6]\d\d)[-/](\d\d?)[-/](\d\d?)(?!\d)/;

/**
 * Says so if a date makes sense only in another calendar, as a system in Iran or Thailand writes it when it formats
 * dates for its own locale.
 */
export function explainOtherCalendar(
  text: string,
  now: number,
): { message: string; name: string; remedy: string } | undefined {
  const match = FORM.exec(text);
  if (!match) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2]), Number(match[3])];
  if (month < 1 || month > 12 || day < 1 || day > 31) return undefined;
  const nextYear = new Date(now).getUTCFullYear() + 1;
  const fits = (behind: number): boolean => year + behind >= FIRST_YEAR && year + behind <= nextYear;
  const explain = (name: string, time?: number): ReturnType<typeof explainOtherCalendar> => ({
    message: `${text} seems to be in the ${name} calendar${time === undefined ? '' : `, where it means ${formatDay(time)}`}.`,
    name,
    remedy: `Write the date in the Gregorian calendar. The program that writes it formats dates for a locale that uses the ${name} one: give it a fixed locale, such as en-US.`,
  });
  if (fits(YEARS_BEHIND.buddhist)) return explain('Buddhist', Date.UTC(year + YEARS_BEHIND.buddhist, month - 1, day));
  if (fits(YEARS_BEHIND.persian)) {
    // The first six months have 31 days, and the next five 30.
    const days = 30 * (month - 1) + Math.min(month - 1, 6) + day - 1;
    return explain('Persian', findPersianNewYear(String(year)) + days * DAY);
  }
  // Its months begin on different days from country to country.
  return fits(YEARS_BEHIND.islamic) ? explain('Islamic') : undefined;
}

const findPersianNewYear = memoize((year): number => {
  const march20 = Date.UTC(Number(year) + YEARS_BEHIND.persian, 2, 20);
  const format = new Intl.DateTimeFormat('en-u-ca-persian', { day: 'numeric', timeZone: 'UTC' });
  return [march20, march20 + DAY].find((time) => format.format(time) === '1') ?? march20 + 2 * DAY;
});
