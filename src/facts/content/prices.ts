const CURRENCY = String.raw`\p{Sc}|(?<!\p{L})(?:usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|inr|brl|mxn|pln|czk|sek|nok|dkk|huf|rs|kr|zł|kč|lei|руб|грн|euros?|pounds|dollars)(?!\p{L})\.?|[円元원]`;
const NUMBER = String.raw`(?<![\d.,])\d{1,9}(?:[.,' ]\d{3}){0,3}(?:[.,]\d\d?)?(?!\d)`;
const AMOUNT = new RegExp(`(?:${CURRENCY}) ?(${NUMBER})|(${NUMBER})(?:,-)? ?(?:${CURRENCY})`, 'giu');
const ANY_NUMBER = new RegExp(`(${NUMBER})`, 'gu');
const NAMES_PRICE = /\b(?:price|preis|prix|precio|prezzo|prijs|preço|cena|pris)\b/i;
const AROUND_PRICE = new RegExp(
  String.raw`${NAMES_PRICE.source}|${CURRENCY}|\b(?:our|sale|regular|original|current|from|now|was|is|only|each|ab|desde|incl|inkl|excl|vat|mwst|ttc|iva)\b|\P{L}`,
  'giu',
);

export interface Prices {
  /** In one spelling, as `1290` or `12.5`. */
  amounts: string[];
  /** The text without them. */
  rest: string;
  /** The text is a price tag, and says nothing else. */
  isTag: boolean;
}

/** The sums of money in a text. With `isPrice`, the markup says that it is one. */
export function findPrices(text: string, isPrice: boolean): Prices | undefined {
  if (!/\d/.test(text)) return undefined;
  const isBare = text.length <= 100 && text.replace(AROUND_PRICE, '') === '';
  const amounts: string[] = [];
  const take = (pattern: RegExp): string =>
    text.replace(pattern, (_, first?: string, second?: string) => {
      amounts.push(spellAmount(first ?? second ?? ''));
      return ' ';
    });
  let rest = take(AMOUNT);
  if (amounts.length === 0 && isBare && (isPrice || NAMES_PRICE.test(text))) rest = take(ANY_NUMBER);
  return amounts.length > 0 ? { amounts, rest, isTag: isBare } : undefined;
}

/** One or two figures after the last mark are cents; three are thousands. */
export function spellAmount(number: string): string {
  const [, whole = '', cents = '0'] = /^(.*?)(?:[.,](\d\d?))?$/s.exec(number) ?? [];
  return String(Number(`${whole.replace(/\D/g, '')}.${cents}`));
}
