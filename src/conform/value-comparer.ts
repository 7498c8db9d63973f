import type { Difference, MediaLatitude } from '../checks/catalog/facts.js';
import { PIECE } from '../generate/prepare/pieces.js';
import { RowReader } from '../generate/plan/row-reader.js';
import { alternateLine, alternatesIn, valueIn } from '../generate/xml.js';
import { readElementLines } from '../model/element-lines.js';
import { carries, type LayoutGroup, needsNewsBlock, valuesForGroup } from '../model/layout.js';
import type { Listing } from '../model/listing.js';
import { describePlace } from '../records/batch.js';
import { Column } from '../store/column.js';
import type { ExpectedFile } from './expected-files.js';
import type { ExpectedSuite } from './expected-suite.js';

const FIELDS = ['lastmod', 'changefreq', 'priority', 'alternates', 'images', 'videos', 'news'] as const;
type Field = (typeof FIELDS)[number];

/** Finds the values of an entry that are not, letter for letter, what `generate` would write. */
export class ValueComparer {
  /** Whether `reportLacking` has anything to do. */
  isAnyLacked = false;
  readonly #reader: RowReader;
  readonly #latitude: MediaLatitude;
  /**
   * By row, with a bit for each of `FIELDS` that the record states: whether some entry of the URL has it, or lacks it.
   */
  readonly #had = new Column(Uint8Array);
  readonly #lacked = new Column(Uint8Array);

  constructor(
    private readonly expected: ExpectedSuite,
    private readonly onDifference: (listing: Listing, difference: Difference) => void,
  ) {
    const { store, layout, settings } = expected;
    this.#reader = new RowReader(store);
    this.#latitude = {
      composedTitles: layout?.imageTitles ?? false,
      anyYoutubeLocation: !layout || settings.youtubeLocation === undefined,
      licenceIsRequired: settings.imageLicense !== undefined,
    };
  }

  /** Under a layout: the entry has what its file is to give it, and nothing else. */
  compareInFile(listing: Listing, row: number, { renderer, group }: ExpectedFile): void {
    const actual = readActual(listing);
    if (!actual) return;
    const stored = this.#reader.readPieces(row);
    for (const field of FIELDS) {
      const expected = unwrap(field, renderer.writtenPiece(row, PIECE[field], stored));
      if (isSpelledAlike(field, expected, actual[field]) || isLayoutFault(field, actual[field], listing.file.group))
        continue;
      if (field === 'lastmod' && expected === '' && this.expected.keepsDates) continue;
      const isFromLayout = expected !== '' && (group.force === true || stored[PIECE[field]] === '');
      this.#report(listing, row, field, expected, actual[field], isFromLayout);
    }
  }

  /** Without a layout: what the record states. A value that the entry lacks may be in another entry of its URL. */
  compareStated(listing: Listing, row: number): void {
    const actual = readActual(listing);
    if (!actual) return;
    const stored = this.#reader.readPieces(row);
    const isArchived = this.expected.store.traitsAt(row).status === 'archived';
    FIELDS.forEach((field, bit) => {
      const expected = unwrap(field, stored[PIECE[field]] ?? '');
      // An archive has a priority and a change frequency of its own.
      if (expected === '' || (isArchived && (field === 'priority' || field === 'changefreq'))) return;
      const seen = actual[field] === '' ? this.#lacked : this.#had;
      seen.set(row, seen.get(row) | (1 << bit));
      if (actual[field] === '') this.isAnyLacked = true;
      else if (!isSpelledAlike(field, expected, actual[field]))
        this.#report(listing, row, field, expected, actual[field]);
    });
  }

  /** Once every entry has been through `compareStated`: reports, once a URL, what none of its entries has. */
  reportLacking(listing: Listing, row: number): void {
    const lacking = this.#lacked.get(row) & ~this.#had.get(row);
    if (lacking === 0) return;
    this.#lacked.set(row, 0);
    const stored = this.#reader.readPieces(row);
    FIELDS.forEach((field, bit) => {
      if (lacking & (1 << bit)) this.#report(listing, row, field, unwrap(field, stored[PIECE[field]] ?? ''), '');
    });
  }

  #report(listing: Listing, row: number, field: Field, expected: string, actual: string, isFromLayout = false): void {
    const { store } = this.expected;
    const place = (): string => describePlace(store.placeOf(row));
    const report = (difference: Difference): void => this.onDifference(listing, difference);
    if (field === 'lastmod') report({ field, expected, actual, place, instant: store.lastmod.get(row) });
    else if (field === 'changefreq' || field === 'priority') report({ field, expected, actual, place, isFromLayout });
    else if (field === 'alternates') {
      const own = listing.alternates.map(({ hreflang, href }) => ({ hreflang, url: href }));
      report({ field, expected: alternatesIn(expected), actual: own, place, href: listing.href });
    } else {
      const latitude = this.#latitude;
      report({ field, expected: readElementLines(expected), actual: readElementLines(actual), place, latitude });
    }
  }
}

/** The entry's values in the form of a row's pieces. */
function readActual({ values, priority, alternates }: Listing): Record<Field, string> | undefined {
  if (!values) return undefined;
  let links = '';
  for (const { hreflang, href } of alternates) links += alternateLine({ hreflang, url: href });
  return { priority: priority === undefined ? '' : String(priority), alternates: links, ...values };
}

/** A single value without its tags; lists stay as their lines. */
function unwrap(field: Field, piece: string): string {
  return PIECE[field] <= PIECE.priority ? valueIn(piece) : piece;
}

function isSpelledAlike(field: Field, expected: string, actual: string): boolean {
  return expected === actual || (field === 'priority' && actual !== '' && expected === `${actual}.0`);
}

/** Whether the rules of the file's group refuse the value whatever the record says, and so have reported it. */
function isLayoutFault(field: Field, actual: string, group: LayoutGroup | undefined): boolean {
  if (!group || field === 'lastmod' || field === 'alternates') return false;
  if (field === 'priority')
    return group.force === true && valuesForGroup(group.priority, group)?.includes(Number(actual || 0.5)) === false;
  if (field === 'changefreq') {
    const allowed: string[] | undefined = valuesForGroup(group.changefreq, group);
    return allowed !== undefined && (group.force ? !allowed.includes(actual) : actual === '');
  }
  return !carries(group, field) || (field === 'news' && actual === '' && needsNewsBlock(group));
}
