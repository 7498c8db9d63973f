import type { Detail, EntryRemark } from '../../checks/report.js';
import type { AnyCheckId } from '../../findings/custom-checks.js';
import { EntryChecker } from '../../findings/entry-checker.js';
import { FindingTally, type TallyGroup } from '../../findings/tally.js';
import { sum } from '../../model/counter.js';
import type { Element, Span } from '../../model/element.js';
import type { Entry } from '../../model/entry.js';
import { packValues } from '../../model/entry-values.js';
import type { Occurrence, Severity } from '../../model/finding.js';
import { LIMITS } from '../../model/limits.js';
import type { Mention, SitemapFile } from '../../model/sitemap-file.js';
import { templateOf } from '../../model/template.js';
import { clip } from '../../model/wording.js';
import type { CheckOptions } from '../../options/types.js';
import type { SitemapBatch } from '../../parse/batches.js';
import { describeLoss } from '../../parse/omitted.js';
import { Locator } from '../../parse/position.js';
import { type BatchContent, readBatch, readUnvalidated } from '../../parse/read-batch.js';
import { ShapesByRoot } from '../../parse/xml/shapes.js';
import { loadLibxml } from '../../parse/xsd/libxml.js';
import { SchemaSet } from '../../parse/xsd/schema-set.js';
import { Validator } from '../../parse/xsd/validate.js';
import { type Block, listMedia, localeOf, packBlock } from '../../store/block.js';
import { resolveRelativeUrls } from './relative-urls.js';

/** Twice the longest valid URL. A file can hold one of many megabytes. */
const MAX_URL_SHOWN = 2 * LIMITS.urlLength;

/** Plain data, so that it can be sent to another process. */
export interface ExamineSettings {
  options: CheckOptions;
  namedOrigins: string[];
  xsdDir: string | undefined;
  media: boolean;
  /** Keep each entry's values, for a layout or a catalogue. */
  values: boolean;
  wantedImageTags: string[];
  maxExamples: number;
  /** Send each occurrence back, rather than their sums. */
  everyOccurrence: boolean;
}

export interface Job {
  batch: SitemapBatch;
  location: string;
  /** False reads the batch for its facts alone. */
  judge: boolean;
  /** Where its site is, if that is known before the URLs are. */
  baseUrl?: string;
}

/** All that the rest of the run needs of one batch. */
export interface BatchOutcome {
  count: number;
  news: number;
  /** Why some of its URLs may be missing. */
  loss: string | undefined;
  dates: SitemapFile['dates'];
  hasLastmod: boolean;
  block: Block | undefined;
  mentions: Mention[];
  groups: TallyGroup[];
  occurrences: { occurrence: Occurrence; template: string | undefined }[];
  /** Findings made once a file, which only the whole file can settle. */
  once: Map<string, { check: AnyCheckId; detail: Detail }>;
  /** It is malformed or invalid, which explains why it may have no entries. */
  hasFaults: boolean;
}

/** Reads one batch, runs the entry checks and the XSD on it, and reduces it to facts. */
export class Examiner {
  readonly #checker: EntryChecker;
  readonly #shapes = { valid: new ShapesByRoot(), wellFormed: new ShapesByRoot() };
  #validator: Validator | undefined;

  constructor(private readonly settings: ExamineSettings) {
    this.#checker = new EntryChecker(settings.options, settings.namedOrigins, settings.wantedImageTags);
  }

  async examine({ batch, location, judge, baseUrl }: Job): Promise<BatchOutcome> {
    if (judge && batch.head.kind !== 'text') {
      this.#validator ??= new Validator(await loadLibxml(), new SchemaSet(this.settings.xsdDir));
    }
    // What makes a value safe is known only for the bundled schemas.
    const valid = this.settings.xsdDir === undefined ? this.#shapes.valid : undefined;
    const content = await (judge ? readBatch(batch, valid) : readUnvalidated(batch, this.#shapes.wellFormed));
    const { entries } = content;
    const locator = new Locator(content.text, batch.start);
    const recorder = new Recorder(location, locator, this.settings);
    let hasFaults = false;
    try {
      if (judge) hasFaults = this.#judge(content, recorder);
    } finally {
      if (judge) content.xml?.content.document?.dispose();
    }
    const isIndex = batch.head.kind === 'index';
    // Where the batch is judged, a finding stands for each URL that is not written as an entry.
    const loss = judge && !content.lossy ? undefined : describeLoss(content, locator);
    if (judge && !isIndex && baseUrl !== undefined) resolveRelativeUrls(entries, baseUrl);
    return {
      count: content.count,
      news: sum(entries, (entry) => entry.news.length),
      loss,
      dates: summarizeDates(entries),
      hasLastmod: entries.some(({ lastmod }) => lastmod),
      block: isIndex
        ? undefined
        : packBlock(entries, locator.locate, {
            mediaOf: this.settings.media ? listMedia : undefined,
            valuesOf: judge && this.settings.values ? packValues : undefined,
          }),
      mentions: isIndex ? readMentions(entries, location, locator) : [],
      groups: recorder.tally.groups,
      occurrences: recorder.occurrences,
      once: recorder.once,
      hasFaults,
    };
  }

  #judge({ entries, faults, xml }: BatchContent, recorder: Recorder): boolean {
    const claims = new Map<Element, Set<string | true>>();
    for (const entry of entries) {
      for (const { check, severity, at, remark } of this.#checker.check(entry)) {
        if (check.replacesXsd) claims.set(at, (claims.get(at) ?? new Set()).add(check.replacesXsd));
        if (severity) recorder.add(check.id, severity, remark, at, entry);
      }
    }
    const all =
      xml && this.#validator ? faults.concat(this.#validator.validate(xml.content, xml.root, claims)) : faults;
    let next = 0;
    for (const fault of all.sort((a, b) => a.start - b.start)) {
      while ((entries[next]?.element.end ?? Infinity) <= fault.start) next++;
      const entry = (entries[next]?.element.start ?? Infinity) <= fault.start ? entries[next] : undefined;
      const severity = this.#checker.levels.severityOf(fault.check, entry?.loc?.text, fault.severity);
      if (severity) recorder.add(fault.check, severity, fault, fault, entry);
    }
    return all.some(({ check }) => check === 'xml/malformed' || check === 'xsd/invalid' || check === 'limits/markup');
  }
}

/** Gives findings their file, position and excerpt. */
class Recorder {
  readonly tally: FindingTally;
  readonly occurrences: BatchOutcome['occurrences'] = [];
  readonly once: BatchOutcome['once'] = new Map();

  constructor(
    private readonly sitemap: string,
    private readonly locator: Locator,
    private readonly settings: ExamineSettings,
  ) {
    this.tally = new FindingTally(settings.maxExamples);
  }

  add(check: AnyCheckId, severity: Severity, remark: EntryRemark, at: Span, entry: Entry | undefined): void {
    const { sitemap, locator } = this;
    const { message, reason, remedy } = remark;
    const subject = remark.subject && clip(remark.subject, MAX_URL_SHOWN);
    const { line, column } = locator.locate(at.start);
    if (remark.once !== undefined) {
      const detail = { message, remedy, subject, sitemap, line, column, severity: remark.severity };
      const known = this.once.get(remark.once);
      if (known) keepGravest(known.detail, detail);
      else this.once.set(remark.once, { check, detail: { ...detail, excerpt: locator.excerpt(at) } });
      return;
    }
    const url = entry?.loc && clip(entry.loc.text, MAX_URL_SHOWN);
    const locale = remark.locale ?? (entry && localeOf(entry));
    const template = entry?.isPage && entry.address ? templateOf(entry.address) : undefined;
    const occurrence: Occurrence = {
      check,
      severity,
      message,
      url,
      subject,
      reason,
      locale,
      sitemap,
      line,
      column,
      remedy,
    };
    if (this.settings.everyOccurrence) {
      occurrence.excerpt = locator.excerpt(at);
      this.occurrences.push({ occurrence, template });
    } else {
      const example = { message, url, subject, reason, sitemap, line, column };
      this.tally.add(occurrence, template, () => ({ ...example, excerpt: locator.excerpt(at), remedy }));
    }
  }
}

/** A detail names a severity only to be milder than its check, so one without a severity is the gravest. */
export function keepGravest(kept: Detail, later: Detail): void {
  if (later.severity === undefined) kept.severity = undefined;
}

function summarizeDates(entries: readonly Entry[]): BatchOutcome['dates'] {
  let dates: BatchOutcome['dates'];
  for (const { modified, lastmod } of entries) {
    if (!modified || !lastmod) continue;
    dates ??= { count: 0, oldest: Infinity, newest: -Infinity, newestText: '' };
    dates.count++;
    dates.oldest = Math.min(dates.oldest, modified.start);
    if (modified.start <= dates.newest) continue;
    dates.newest = modified.start;
    dates.newestText = lastmod.text;
  }
  return dates;
}

export function readMentions(entries: readonly Entry[], sitemap: string, locator: Locator): Mention[] {
  return entries.map(({ element, loc, lastmod, modified }) => ({
    url: loc?.text ?? '',
    sitemap,
    ...locator.locate((loc ?? element).start),
    lastmod: lastmod && modified && { text: lastmod.text, date: modified },
  }));
}
