import { type CatalogPage, findAddress, readCatalogPage } from '../../catalog/page.js';
import { type Candidate, findWithdrawal, leaveOut, Selector } from '../../catalog/selector.js';
import { type RecordSite, Sites } from '../../catalog/sites.js';
import { EntryChecker } from '../../findings/entry-checker.js';
import type { TallyGroup } from '../../findings/tally.js';
import { Counter } from '../../model/counter.js';
import type { OrderSigns } from '../../model/date-order.js';
import type { Element } from '../../model/element.js';
import { entryOf } from '../../model/entry.js';
import type { SkipReason } from '../../model/generate-result.js';
import { pageChooser } from '../../model/glob.js';
import type { Address } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { type Item, readItem, type RecordBatch, splitBatch } from '../../records/batch.js';
import { FieldNames, type Fields } from '../../records/field-names.js';
import type { ReadContext } from '../../records/read-context.js';
import { FieldError, readText } from '../../records/values.js';
import { noteBasePath, type RepeatedBasePaths } from '../base-paths.js';
import type { GenerateSettings } from '../settings.js';
import { BatchLog } from './batch-log.js';
import { checkEntry } from './check-entry.js';
import { buildEntry } from './entry.js';
import { withoutLostMedia } from './lost-media.js';
import { PIECE, renderLoc, renderPieces } from './pieces.js';
import { type PackedRows, type RenderedEntry, RowPacker } from './row-packer.js';

export const INVALID_RECORD = 'record/invalid';
export const DROPPED_VALUE = 'record/value-dropped';
/** How the message of a dropped value ends. */
export const LISTED_WITHOUT = ' The page is listed without it';

export interface PreparedBatch extends PackedRows {
  file: string;
  records: number;
  /** Records that gave no row. */
  skipped: Map<SkipReason, number>;
  findings: TallyGroup[];
  ignoredFields: string[];
  basePaths: RepeatedBasePaths;
  /** Empty when the order of day and month is given. */
  orderSigns: OrderSigns;
}

/** Does all that can be done to a record without knowing the others: reads, selects, checks and renders it. */
export class Preparer {
  readonly #sites: Sites;
  readonly #names: FieldNames;
  readonly #checker: EntryChecker;
  readonly #selector: Selector;
  readonly #packer = new RowPacker();
  readonly #log: BatchLog;
  /** Undefined without `include` and `exclude`. */
  readonly #isChosen: ((url: string) => boolean) | undefined;
  /** A comparison goes on without a value that `generate` would refuse, and leaves judging it to `lint`. */
  readonly #isForgiving: boolean;
  /** For the values that decide whether a page is listed. */
  readonly #pageContext: ReadContext;
  /** For the values that only go into its entry. */
  readonly #entryContext: ReadContext;
  #basePaths: RepeatedBasePaths = new Map();

  constructor(private readonly settings: GenerateSettings) {
    const { checks, now, layout, lenient = false, skipInvalid = false } = settings;
    this.#sites = new Sites(settings.sites, settings.byLanguage);
    this.#isForgiving = settings.comparing?.skipInvalid === false && !lenient;
    this.#log = new BatchLog(settings);
    // Without its canonical or its date of publication, a page might be listed that must not be.
    this.#pageContext = this.#log.createContext(({ field }) => lenient || (skipInvalid && field === 'lastmod'));
    this.#entryContext = this.#log.createContext(() => lenient || skipInvalid || this.#isForgiving);
    this.#names = new FieldNames(settings.columns, settings.values);
    this.#checker = new EntryChecker(checks, settings.namedOrigins);
    this.#isChosen = (settings.include ?? settings.exclude) && pageChooser(settings);
    this.#selector = new Selector(this.#sites, this.#checker.levels, now, layout, {
      allowParameters: checks.allowParameters,
      brandFiles: settings.brandFiles,
      isChosen: this.#isChosen,
    });
  }

  prepare(batch: RecordBatch): PreparedBatch {
    const items = splitBatch(batch);
    const skipped = new Counter<SkipReason>();
    this.#packer.startBatch();
    this.#log.startBatch();
    this.#basePaths = new Map();
    for (const item of items) {
      this.#log.startRecord(item, batch.file);
      const reason = item.skip ?? this.#packRecord(item);
      if (reason) skipped.add(reason);
      if (item.passedOver && (this.settings.comparing ?? this.settings.keepsPassedOver))
        this.#packPassedOver(item.passedOver);
    }
    return {
      file: batch.file,
      records: items.length,
      ...this.#packer.finish(),
      skipped,
      findings: this.#log.findings.groups,
      ignoredFields: [...this.#names.ignored, ...(batch.ignoredFields ?? [])],
      basePaths: this.#basePaths,
      orderSigns: this.#log.orderSigns,
    };
  }

  /** Returns the reason if the record gives no row. */
  #packRecord(item: Item): SkipReason | undefined {
    const { dropped } = this.#log;
    let fields: Fields | undefined;
    try {
      fields = readItem(item, this.#names, this.#entryContext.optional);
      const page = readCatalogPage(fields, this.#sites, this.#pageContext);
      this.#log.place.url = page.address.href;
      noteBasePath(this.#basePaths, page, this.#log.place);
      const { comparing, inferred } = this.settings;
      // A catalogue may hold more sites than the run reads.
      if (comparing && (inferred || !comparing.skipInvalid)) page.site ??= this.#findAnySite(page.address);
      if (!page.site && !page.canonical && !findWithdrawal(page, this.settings.now)) throw this.#offSiteError(page);
      const candidates = this.#selector.select(page, item.isFallback);
      if (!candidates[0]?.page.site) return candidates[0]?.traits.skip;
      // Rendering may find the record invalid, and then none of its rows may have been packed.
      const rows = candidates.map((candidate) => ({ candidate, entry: this.#render(candidate) }));
      for (const { candidate, entry } of rows) {
        const placed = dropped.size > 0 ? withoutLostMedia(candidate, entry, this.settings.layout) : candidate;
        this.#packer.add(placed, entry, this.#log.place.file ?? '', item.line);
      }
      if (!candidates.at(-1)?.match) return undefined;
      for (const sentence of dropped) this.#log.warn(DROPPED_VALUE, sentence + LISTED_WITHOUT);
      if (item.remark) this.#log.warn(item.remark.check, item.remark.message);
      return undefined;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.#log.refuseIfCut(error);
      // What is wrong with a page that is not wanted does not matter.
      const address = this.#isChosen && fields && findAddress(fields, this.#sites);
      if (address && !this.#isChosen(address.href)) return 'excluded';
      this.#log.warn(INVALID_RECORD, error.sentence);
      return 'invalid';
    }
  }

  #findAnySite({ href, origin }: Address): RecordSite {
    return this.#sites.findByUrl(href) ?? { id: '', baseUrl: `${origin}/` };
  }

  /** Adds a row of the lowest rank for the URL, so that a comparison or a guard can say why it is not listed. */
  #packPassedOver({ record, reason }: NonNullable<Item['passedOver']>): void {
    try {
      const page = readCatalogPage({ url: record.url, site: record.site }, this.#sites, this.#pageContext);
      if (!page.site && !this.settings.comparing) return;
      const { file = '', line } = this.#log.place;
      this.#packer.add(leaveOut(page, 'passedOver', reason), { pieces: [renderLoc(page.address.href)] }, file, line);
    } catch (error) {
      // A value that is no URL cannot be in a sitemap, so nobody will ask why it is missing.
      if (!(error instanceof FieldError)) throw error;
    }
  }

  #offSiteError({ address, fields }: CatalogPage): FieldError {
    const named = fields.site === undefined ? undefined : this.#sites.findByName(readText(fields.site, 'site'));
    const bases = (named ? [named.baseUrl] : this.#sites.baseUrls).join(' or ');
    const advice = named
      ? 'Check its "site"'
      : 'A sitemap lists one site: correct the URL, or add its site to "sites" in the config';
    return new FieldError('url', `${quote(address.href)} is not under ${bases}. ${advice}`);
  }

  #render({ page, traits: { site, skip }, match }: Candidate): RenderedEntry {
    const { address, status, fields } = page;
    if (skip === 'queryString')
      this.#log.warn(
        'url/query-string',
        `${address.href} has a query string and is left out. Give the page a clean address`,
      );
    if (!match) return { pieces: [renderLoc(address.href)] };

    const { settings } = this;
    const guesses: Element[] | undefined = settings.comparing && [];
    const context = this.#entryContext;
    const built = buildEntry({ page, site, sites: this.#sites, settings, context, guesses }, match);
    const checked = this.#isForgiving
      ? built.entry
      : checkEntry(built.entry, this.#checker, context.optional, this.#log);
    const entry = guesses?.length ? entryOf(without(checked.element, guesses)) : checked;
    const { pieces, namespaces } = renderPieces(entry);
    pieces[PIECE.series] = match.splitSeries;
    const links: string[] = [];
    for (const { href = '' } of entry.alternates)
      if (href !== address.href && this.#sites.findByUrl(href)) links.push(href);
    const key = fields.key === undefined ? undefined : context.optional(() => readText(fields.key, 'key'));
    const expires = Math.min(built.expires, match.expires);
    return {
      pieces,
      namespaces,
      // Live pages pair with live ones, and archived with archived.
      key: key === undefined ? undefined : `${status} ${key}`,
      writtenLastmod: entry.modified?.end,
      expires: expires === Infinity ? 0 : expires,
      links,
    };
  }
}

function without(parent: Element, unwanted: readonly Element[]): Element {
  const kept = parent.children.filter((child) => !unwanted.includes(child));
  return { ...parent, children: kept.map((child) => without(child, unwanted)) };
}
