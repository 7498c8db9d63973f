import type { Site, SitemapFile } from '../../model/sitemap-file.js';

/** Files that are the pages of one list. */
export interface Series {
  /** In the order of their numbers. */
  files: SitemapFile[];
  firstNumber: number;
  /** The file that has their name and no number, where that may be the page before them. */
  unnumbered: SitemapFile | undefined;
}

/** One way to read the address of a file. */
interface Reading {
  file: SitemapFile;
  /** What it shares with the other pages of its list. */
  stem: string;
  number?: number;
  /** A word such as "page" says what the number is. */
  isLabelled?: boolean;
}

const PAGE_WORD = /^(?:p|pg|page|paged|pagina|seite|part|chunk|batch|offset|start|skip)$/;
/** After one of these a number is an id, a date or a version. */
const OTHER_WORD =
  /^(?:id|c|cat|category|tag|topic|brand|author|collection|section|forum|group|store|lang|language|l|ns|v|version|year|q|month|mm|week|w|day|dd)$/;
/** A page stands in such files once for each of its media, or for as long as it is new. */
const REPEATS_ON_PURPOSE = /(?:^|[^a-z]|sitemap|google)(?:news|images?|img|photos?|videos?|media)(?:[^a-z]|sitemap|$)/i;
const YEAR = /^(?:19|20)\d\d$/;
/** What says nothing of the list or the page: a checksum, a range of ids, a stamp against caches, a size. */
const NOISE =
  /\b(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,}\b|(?<=[?&])(?:from|to|limit|size|t|v|_)=\d+|[-_]of[-_]\d+|\.gz(?=\?|$)/g;

/** The numbered series among files that list pages. */
export function findSeries(files: readonly SitemapFile[]): Series[] {
  const bySite = new Map<Site, Map<string, Reading[]>>();
  for (const file of files) {
    if (REPEATS_ON_PURPOSE.test(nameInSite(file))) continue;
    const byStem = bySite.get(file.site) ?? new Map<string, Reading[]>();
    bySite.set(file.site, byStem);
    for (const reading of readAddress(file))
      if (!byStem.get(reading.stem)?.push(reading)) byStem.set(reading.stem, [reading]);
  }
  return [...bySite.values()].flatMap((byStem) => [...byStem.values()].flatMap((alike) => toSeries(alike) ?? []));
}

function nameInSite({ url = '', name, site: { baseUrl } }: SitemapFile): string {
  return baseUrl && url.startsWith(baseUrl) ? url.slice(baseUrl.length) : name;
}

/** As the first page of a list, without a number, and as a numbered page if it can be one. */
function readAddress(file: SitemapFile): Reading[] {
  const [, origin = '', rest = ''] = /^(https?:\/\/[^/]*)?(.*)/s.exec((file.url ?? file.location).toLowerCase()) ?? [];
  const words: string[] = rest.replace(NOISE, '').match(/\d+(?:\.\d+)*|[a-z]+/g) ?? [];
  const join = (parts: readonly string[]): string => [origin, ...parts].join(' ');
  const whole = { file, stem: join(words) };
  const isNumber = (word: string): boolean => /^\d+$/.test(word);
  const labelled = words.findLastIndex((word, at) => isNumber(word) && PAGE_WORD.test(words[at - 1] ?? ''));
  if (labelled >= 0)
    return [{ file, stem: join(words.toSpliced(labelled - 1, 2)), number: Number(words[labelled]), isLabelled: true }];
  const last = words.findLastIndex(isNumber);
  if (last < 0 || isIdOrDate(words, last)) return [whole];
  return [whole, { file, stem: join(words.toSpliced(last, 1)), number: Number(words[last]) }];
}

function isIdOrDate(words: readonly string[], at: number): boolean {
  const [before = '', earlier = ''] = [words[at - 1], words[at - 2]];
  return OTHER_WORD.test(before) || YEAR.test(before) || (YEAR.test(earlier) && /^\d\d?$/.test(before));
}

function toSeries(alike: readonly Reading[]): Series | undefined {
  // Two spellings of one number are copies of one page, and the first stands for both.
  const byNumber = new Map(alike.toReversed().map(({ number, file }) => [number, file]));
  const numbers = [...byNumber.keys()].filter((number) => number !== undefined).sort((a, b) => a - b);
  const [firstNumber = 0] = numbers;
  const unnumbered = firstNumber === 0 ? undefined : byNumber.get(undefined);
  if (numbers.length < (unnumbered ? 1 : 2)) return undefined;
  if (!alike.some(({ isLabelled }) => isLabelled) && !countsPages(numbers, unnumbered ? 2 : 1)) return undefined;
  return { files: numbers.flatMap((number) => byNumber.get(number) ?? []), firstNumber, unnumbered };
}

/** Pages count up from the start, by one or by a round number of entries. Ids and years do not. */
function countsPages(numbers: readonly number[], latestStart: number): boolean {
  const [first = 0, second = first + 1] = numbers;
  const step = second - first;
  if (first > latestStart) return false;
  if (step >= 10 && step % 5 === 0) return numbers.every((number, at) => number === first + at * step);
  // A file here and there may have failed.
  return (numbers.at(-1) ?? 0) - first + 1 <= numbers.length * 1.25;
}
