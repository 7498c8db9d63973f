import { type CatalogPage, findAddress, readCatalogPage } from '../../catalog/page.js';
import { type Candidate, findWithdrawal, leaveOut, Selector } from '../../catalog/selector.js';
import { type RecordSite, Sites } from '../../catalog/sites.js';
import type { GenerateCheckId } from '../../checks/generate-checks.js';
import type { AnyCheckId } from '../../findings/custom-checks.js';
import { EntryChecker } from '../../findings/entry-checker.js';
import type { TallyGroup } from '../../findings/tally.js';
import { Counter } from '../../model/counter.js';
import { type Element, element } from '../../model/element.js';
import { type Entry, entryOf } from '../../model/entry.js';
import type { GenerateExample, SkipReason } from '../../model/generate-result.js';
import { pageChooser } from '../../model/glob.js';
import { NAMESPACES } from '../../model/namespaces.js';
import type { Address } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { type Item, readItem, type RecordBatch, splitBatch } from '../../records/batch.js';
import { FieldNames, type Fields } from '../../records/field-names.js';
import type { ReadContext } from '../../records/read-context.js';
import { FieldError, readText } from '../../records/values.js';
import { noteBasePath, type RepeatedBasePaths } from '../base-paths.js';
import { GenerateFindings } from '../findings.js';
import type { GenerateSettings } from '../settings.js';
import { buildEntry } from './entry.js';
import { PIECE, renderLoc, renderPieces } from './pieces.js';
import { type PackedRows, type RenderedEntry, RowPacker } from './row-packer.js';

export const INVALID_RECORD = 'record/invalid';
export const DROPPED_VALUE = 'record/value-dropped';

export interface PreparedBatch extends PackedRows {
  records: number;
  /** Records that gave no row. */
  skipped: Map<SkipReason, number>;
  findings: TallyGroup[];
  ignoredFields: string[];
  basePaths: RepeatedBasePaths;
}

/** Does all that can be done to a record without knowing the others: reads, selects, checks and renders it. */
export class Preparer {
  readonly #sites: Sites;
  readonly #names: FieldNames;
  readonly #checker: EntryChecker;
  readonly #selector: Selector;
  readonly #packer = new RowPacker();
  /** Undefined without `include` and `exclude`. */
  readonly #isChosen: ((url: string) => boolean) | undefined;
  /** A comparison goes on without a value that `generate` would refuse, and leaves judging it to `lint`. */
  readonly #isForgiving: boolean;
  /** For the values that decide whether a page is listed, and for those of its entry. */
  readonly #pageContext: ReadContext;
  readonly #entryContext: ReadContext;
  #findings = new GenerateFindings();
  #basePaths: RepeatedBasePaths = new Map();
  /** Where the current record is, for its warnings. */
  #current: Omit<GenerateExample, 'message'> = {};

  constructor(private readonly settings: GenerateSettings) {
    const { checks, now, layout } = settings;
    this.#sites = new Sites(settings.sites, settings.byLanguage);
    this.#isForgiving = settings.comparing?.skipInvalid === false && !settings.lenient;
    this.#pageContext = this.#createContext(false);
    this.#entryContext = this.#createContext(this.#isForgiving);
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
    this.#packer.startBatch();
    const skipped = new Counter<SkipReason>();
    this.#findings = new GenerateFindings(this.settings.maxExamples);
    const basePaths = (this.#basePaths = new Map<string, GenerateExample | false>());
    for (const item of items) {
      this.#current = { url: undefined, file: item.file ?? batch.file, line: item.line };
      const reason = item.skip ?? this.#packRecord(item);
      if (reason) skipped.add(reason);
      if (item.passedOver && (this.settings.comparing ?? this.settings.keepsPassedOver))
        this.#packPassedOver(item.passedOver);
    }
    const findings = this.#findings.groups;
    const ignoredFields = [...this.#names.ignored, ...(batch.ignoredFields ?? [])];
    return { records: items.length, ...this.#packer.finish(), skipped, findings, ignoredFields, basePaths };
  }

  #warn(check: GenerateCheckId | AnyCheckId, message: string): void {
    this.#findings.report(check, { message, ...this.#current });
  }

  #createContext(isForgiving: boolean): ReadContext {
    const { dateOrder, timezone } = this.settings;
    const optional = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        this.#dropValueOrThrow(error, isForgiving);
        return undefined;
      }
    };
    return { dateOrder, timezone, optional, warn: (check, message) => this.#warn(check, message) };
  }

  #dropValueOrThrow(error: unknown, isForgiving = false): void {
    if (!(this.settings.lenient || isForgiving) || !(error instanceof FieldError)) throw error;
    this.#warn(DROPPED_VALUE, `${error.sentence} The page is listed without it`);
  }

  /** Returns the reason if the record gives no row. */
  #packRecord(item: Item): SkipReason | undefined {
    let fields: Fields | undefined;
    try {
      fields = readItem(item, this.#names);
      const page = readCatalogPage(fields, this.#sites, this.#pageContext);
      this.#current.url = page.address.href;
      noteBasePath(this.#basePaths, page, this.#current);
      const { comparing, inferred } = this.settings;
      // A catalogue may hold more sites than the run reads.
      if (comparing && (inferred || !comparing.skipInvalid)) page.site ??= this.#findAnySite(page.address);
      if (!page.site && !page.canonical && !findWithdrawal(page, this.settings.now)) throw this.#offSiteError(page);
      const candidates = this.#selector.select(page, item.isFallback);
      if (!candidates[0]?.page.site) return candidates[0]?.traits.skip;
      // Rendering may find the record invalid, and then none of its rows may have been packed.
      const rows = candidates.map((candidate) => ({ candidate, entry: this.#render(candidate) }));
      for (const { candidate, entry } of rows) this.#packer.add(candidate, entry, this.#current.file ?? '', item.line);
      if (item.remark && candidates.at(-1)?.match) this.#warn(item.remark.check, item.remark.message);
      return undefined;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      // What is wrong with a page that is not wanted does not matter.
      const address = this.#isChosen && fields && findAddress(fields, this.#sites);
      if (address && !this.#isChosen(address.href)) return 'excluded';
      this.#warn(INVALID_RECORD, error.sentence);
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
      const { file = '', line } = this.#current;
      this.#packer.add(leaveOut(page, 'passedOver', reason), { pieces: [renderLoc(page.address.href)] }, file, line);
    } catch (error) {
      // What is no URL cannot be in a sitemap.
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
      this.#warn(
        'url/query-string',
        `${address.href} has a query string and is left out. Give the page a clean address`,
      );
    if (!match) return { pieces: [renderLoc(address.href)] };

    const { settings } = this;
    const guesses: Element[] | undefined = settings.comparing && [];
    const built = buildEntry({ page, site, sites: this.#sites, settings, context: this.#entryContext, guesses }, match);
    const checked = this.#isForgiving ? built.entry : this.#check(built.entry);
    const entry = guesses?.length ? entryOf(without(checked.element, guesses)) : checked;
    const { pieces, namespaces } = renderPieces(entry);
    pieces[PIECE.series] = match.splitSeries;
    const links: string[] = [];
    for (const { href = '' } of entry.alternates)
      if (href !== address.href && this.#sites.findByUrl(href)) links.push(href);
    const expires = Math.min(built.expires, match.expires);
    return {
      pieces,
      namespaces,
      // Live pages pair with live ones, and archived with archived.
      key: fields.key === undefined ? undefined : `${status} ${readText(fields.key, 'key')}`,
      writtenLastmod: entry.modified?.end,
      expires: expires === Infinity ? 0 : expires,
      links,
    };
  }

  /** Runs the entry checks of `lint`. With a lenient source, the entry comes back without the children that fail. */
  #check(entry: Entry): Entry {
    const { children } = entry.element;
    const findings = this.#checker.check(entry);
    // The selector has already left out every URL whose query string is an error.
    const error = findings.find(({ check, severity }) => severity === 'error' && check.id !== 'url/query-string');
    if (!error) {
      for (const { check, severity, remark } of findings)
        if (severity === 'warning') this.#warn(check.id, remark.message);
      return entry;
    }
    const culprit = children.find((child) => contains(child, error.at));
    const fault = new FieldError(nameField(culprit), `fails ${error.check.id}: ${error.remark.message}`);
    if (!culprit || culprit === entry.loc) throw fault;
    this.#dropValueOrThrow(fault);
    const rest = children.filter((child) => child !== culprit);
    return this.#check(entryOf(element(NAMESPACES.sitemap, 'url', rest)));
  }
}

function contains(parent: Element, wanted: Element): boolean {
  return parent === wanted || parent.children.some((child) => contains(child, wanted));
}

function without(parent: Element, unwanted: readonly Element[]): Element {
  const kept = parent.children.filter((child) => !unwanted.includes(child));
  return { ...parent, children: kept.map((child) => without(child, unwanted)) };
}

/** The field of the record that a child of the entry was made from. */
function nameField(child: Element | undefined): string {
  const fields: Record<string, string> = { loc: 'url', link: 'alternates', image: 'images', video: 'videos' };
  return child ? (fields[child.name] ?? child.name) : 'record';
}
