import { Column } from '../../store/column.js';
import { UrlIndex } from '../../store/url-list.js';
import type { UrlStore } from '../../store/url-store.js';
import { type Basis, showsNoContent, isUnrendered, placeOfFinding, type UrlEvidence } from '../fixed.js';
import type { RowListener } from '../rows.js';

/** Bits. */
const MARK = { unrendered: 1, otherShard: 2, blank: 4 };

/** Keeps in memory the few columns of a run's rows that tell what is fixed, so that a baseline needs no database. */
export class EvidenceLog {
  /** By the id of a URL's first listing. */
  readonly #statuses = new Column(Int32Array);
  readonly #marks = new Column(Uint8Array);
  /** A basis and a URL, for each that an export or a log has. For a log, the value is the last status. */
  readonly #imported = new UrlIndex();

  readonly rows: RowListener = {
    page: (id, page) => {
      this.#statuses.set(id, page.status);
      this.#marks.set(id, (isUnrendered(page) ? MARK.unrendered : 0) | (showsNoContent(page) ? MARK.blank : 0));
    },
    unchecked: (id, { code }) => {
      if (code === 'other-shard') this.#marks.set(id, MARK.otherShard);
    },
    search: (href, { clicks, indexed }) => {
      if (clicks !== undefined) this.#imported.add(`clicks ${href}`);
      if (indexed !== undefined) this.#imported.add(`indexing ${href}`);
    },
    crawls: (href, { status }) => void this.#imported.add(`logs ${href}`, status),
  };

  of(url: string | undefined, store: UrlStore, basis?: Basis): UrlEvidence {
    const href = placeOfFinding(url);
    const id = store.find(href);
    const isImported = basis !== undefined && this.#imported.has(`${basis} ${href}`);
    if (id < 0) return { isListed: false, isImported };
    const mark = this.#marks.get(id);
    const status = this.#statuses.get(id) || undefined;
    return {
      isListed: true,
      isImported,
      crawlStatus: basis === 'logs' ? this.#imported.get(`logs ${href}`) : undefined,
      status,
      showsNoContent: (mark & MARK.blank) !== 0,
      isUnrendered: (mark & MARK.unrendered) !== 0,
      isInOtherShard: mark === MARK.otherShard,
    };
  }
}
