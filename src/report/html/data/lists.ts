import { sum } from '../../../model/counter.js';
import { type Example, type Finding, type Occurrence, reasonKey, type SiteWideCause } from '../../../model/finding.js';
import type { OldUrl, OldUrlVerdict } from '../../../model/old-url.js';
import type { Result } from '../../../model/result.js';
import { capitalize, counted } from '../../../model/wording.js';
import type { ChangedUrl, RunDetails } from '../../../results/details.js';
import type { CauseWording } from '../../causes.js';
import { describeEffect, describeExtent, exampleLine, findCheck } from '../../findings.js';
import { countVerdicts, describeVerdict } from '../../old-urls.js';
import {
  type FaultKind,
  type FoldedFinding,
  listRootFindings,
  remedyOfSetting,
  type RootFault,
} from '../../root-causes.js';
import { describeDates } from '../../summary.js';
import { readable, short } from '../parts.js';
import type { EarlierKind, List } from './format.js';
import { joinFields } from './old-url-fields.js';

const HISTORY_TITLES = {
  fixed: 'Fixed since the last run',
  unchecked: 'Found last time, and not looked at again',
  removed: 'Removed from the sitemaps',
  moved: 'Moved to a new address',
  added: 'Added to the sitemaps',
  modified: 'Given a new date',
} as const;
type HistoryKind = keyof typeof HISTORY_TITLES;

/** For an example whose cause is not known. It matches none, so the example goes into its finding's last list. */
const UNKNOWN_REASON = '?';

/** One row of one list. */
export type Row = Pick<Occurrence, 'message' | 'url' | 'subject' | 'sitemap' | 'line' | 'locale' | 'since'> &
  Partial<EarlierKind> &
  Pick<OldUrl, 'status' | 'clicks'>;

/** A finding with the numbers of its lists. */
export interface ListedFinding extends FoldedFinding {
  causes: { id: number; cause?: SiteWideCause }[];
}

/** The lists of a report, and which of them each row of the run belongs in. */
export class Lists {
  readonly all: List[] = [];
  readonly findings: ListedFinding[];
  readonly history: Record<HistoryKind, number>;
  readonly ofVerdict = new Map<OldUrlVerdict, number>();
  /** The number of each list, by `keyOf`. The key without a cause is for a finding's last list, which takes the rest. */
  readonly #ids = new Map<string, number>();

  constructor(
    private readonly result: Result,
    private readonly wording: CauseWording,
    private readonly details: RunDetails | undefined,
  ) {
    this.findings = listRootFindings(result.findings, result.settings).map((folded) => this.#addFinding(folded));
    const { changes, since, oldUrls } = result;
    // A JSON result does not say which of the removed URLs have moved.
    const moved = details?.changes() ? (changes?.moved ?? 0) : 0;
    const add = (kind: HistoryKind, total = 0): number => {
      const title = kind === 'removed' && moved > 0 ? 'Removed, and not moved' : HISTORY_TITLES[kind];
      const change = kind === 'fixed' || kind === 'unchecked' ? undefined : kind;
      const headline = `${title}: ${counted(total, change ? 'URL' : 'finding')}`;
      return this.all.push({ kind: 'history', title, headline, total, change }) - 1;
    };
    this.history = {
      fixed: add('fixed', since?.fixed),
      unchecked: add('unchecked', since?.unchecked),
      removed: add('removed', (changes?.removed ?? 0) - moved),
      moved: add('moved', moved),
      added: add('added', changes?.added),
      modified: add('modified', changes?.modified),
    };
    for (const { verdict, count } of countVerdicts(oldUrls)) {
      const headline = `${counted(count, 'old URL')} ${describeVerdict(verdict, count)}`;
      const title = `Old URLs that ${describeVerdict(verdict, 2)}`;
      this.ofVerdict.set(verdict, this.all.push({ kind: 'history', title, headline, total: count, verdict }) - 1);
    }
  }

  *rows(): Generator<[list: number, row: Row]> {
    const { result, details, history } = this;
    for (const occurrence of details?.occurrences() ?? listExamples(result)) {
      const { since } = occurrence;
      const id =
        since === 'fixed' || since === 'unchecked'
          ? history[since]
          : (this.#ids.get(keyOf(occurrence, occurrence)) ?? this.#ids.get(keyOf(occurrence)));
      if (id !== undefined) yield [id, occurrence];
    }
    for (const old of details?.oldUrls?.() ?? result.oldUrls?.examples ?? []) {
      const { url, status, clicks } = old;
      const id = this.ofVerdict.get(old.verdict);
      if (id !== undefined) yield [id, { url, status, clicks, message: joinFields(old) }];
    }
    const changes: Iterable<ChangedUrl> = details?.changes() ?? result.changes?.examples ?? [];
    for (const change of changes) {
      const { url, movedTo } = change;
      if (movedTo === undefined) yield [history[change.change], { url, message: describeDates(change) }];
      // The row of its verdict has the new address already, and a large move has no room for it twice.
      else yield [history.moved, { url, message: result.oldUrls ? '' : `Now at ${movedTo}` }];
    }
  }

  #addFinding(folded: FoldedFinding): ListedFinding {
    const { finding, roots } = folded;
    const causes: ListedFinding['causes'] = roots.map((root) => {
      const fixes = listFixes(root);
      const id = this.#add(root, { ...this.#describeCause(root), fixes });
      for (const effect of root.effects) {
        const [headline, sharesSetting] = [short(describeEffect(effect)), !effect.cause.causedBy];
        this.#add(effect, { kind: 'effect', parent: id, headline, sharesSetting, fixes });
      }
      return { id, cause: root.cause };
    });
    const total = finding.count - folded.folded - sum(roots, ({ cause }) => cause.count);
    const headline =
      roots.length === 0
        ? describeExtent(finding)
        : total > 0
          ? `${counted(total, 'finding')} with other causes`
          : 'More examples';
    const weight = roots.length === 0 ? finding.urls : undefined;
    const id = this.#add({ finding }, { kind: 'cause', headline: capitalize(headline), total, weight });
    return { ...folded, causes: [...causes, { id }] };
  }

  #add(
    { finding, cause }: { finding: Finding; cause?: SiteWideCause },
    fields: Pick<List, 'kind' | 'headline'> & Partial<List>,
  ): number {
    const { check, severity } = finding;
    const title = short(findCheck(this.result, finding).title);
    const reason = cause?.reason && short(cause.reason);
    this.#ids.set(keyOf(finding, cause), this.all.length);
    return this.all.push({ title, check, severity, reason, total: cause?.count ?? 0, ...fields }) - 1;
  }

  #describeCause({ finding, cause }: FaultKind): Pick<List, 'kind' | 'headline'> & Partial<List> {
    const { wording } = this;
    const listed = this.result.totals.urls;
    const share = wording.shareOf(finding, cause);
    const about = { kind: 'cause', share, estimated: finding.estimate && true, clicks: cause.clicks } as const;
    if (cause.urls === 0 || cause.reason === undefined) {
      const message = readable(wording.origin, cause.example.message);
      const kind = `${findCheck(this.result, finding).title} (${describeExtent(cause)})`;
      const words =
        cause.count > 1 ? { headline: short(kind), spread: `For example: ${message}` } : { headline: message };
      // A fault of a whole file or section has no count of URLs, and is seldom small.
      return { ...about, ...words, weight: cause.urls || Math.max(10, listed / 10) };
    }
    const spread = wording.spread(finding, cause);
    const headline = capitalize(readable(wording.origin, wording.headline(finding, cause)));
    return {
      ...about,
      headline,
      urls: cause.urls,
      spread: spread && capitalize(readable(wording.origin, spread)),
      weight: share ? share * listed : cause.urls,
    };
  }
}

function listFixes({ setting, settingsOfSites }: RootFault): List['fixes'] {
  if (setting) return [{ text: remedyOfSetting(setting) }];
  return settingsOfSites?.map((one) => ({ site: one.site, text: remedyOfSetting(one) }));
}

function keyOf(
  { check, severity }: Pick<Finding, 'check' | 'severity'>,
  cause?: Pick<SiteWideCause, 'reason' | 'causedBy'>,
): string {
  return cause ? `${check} ${severity} ${reasonKey(cause)}` : `${check} ${severity}`;
}

/** The occurrences for a report from a JSON result, which keeps only examples, and does not store their reasons. */
function* listExamples({ findings, since }: Result): Generator<Occurrence> {
  for (const { check, severity, examples, causes, reasons } of findings) {
    const identify = (example: Example): string => exampleLine({ ...example, since: undefined });
    const known = new Map(causes.map((cause) => [identify(cause.example), cause]));
    const guess = ({ causedBy }: Example): SiteWideCause | undefined => {
      const fitting = reasons.filter((cause) => reasonKey({ causedBy: cause.causedBy }) === reasonKey({ causedBy }));
      return fitting.length === 1 || causedBy ? fitting[0] : undefined;
    };
    const shown = new Set(examples.map(identify));
    const further = [...known].flatMap(([identity, { example }]) => (shown.has(identity) ? [] : example));
    for (const example of [...examples, ...further]) {
      const cause = known.get(identify(example)) ?? guess(example);
      yield { ...example, check, severity, reason: cause ? cause.reason : UNKNOWN_REASON };
    }
  }
  yield* since?.examples ?? [];
}
