import { identityOf, placeOfFinding } from '../../findings/fixed.js';
import type { Levels } from '../../findings/levels.js';
import type { RowListener } from '../../findings/rows.js';
import { isLive, isPage, trailOf } from '../../model/page.js';
import type { SitemapSet } from '../../sitemaps/sitemap-set.js';
import { Column } from '../../store/column.js';
import { UrlIndex } from '../../store/url-list.js';
import type { Database } from './database.js';
import { Inserter } from './inserter.js';
import { recordSet } from './record-set.js';
import { INDEXES, type TableName } from './tables.js';

/** Writes the rows of a run into a run file as they come. */
export class RunRecorder {
  readonly rows: RowListener;
  /** The origins that the access logs cover. */
  readonly #logged = new Set<string>();
  readonly #tables: { flush(): void }[] = [];
  /** From the identity of an occurrence to its row of `#counts`. */
  readonly #identities = new UrlIndex();
  readonly #counts = new Column(Int32Array);

  constructor(private readonly database: Database) {
    const [occurrences, answers, alternates] = [
      this.#open('occurrences'),
      this.#open('answers'),
      this.#open('alternates'),
    ];
    const [search, crawls, changes] = [this.#open('search'), this.#open('crawls'), this.#open('changes')];
    const oldUrls = this.#open('old_urls');
    this.rows = {
      occurrence: (found, accepted, basis) => {
        const place = placeOfFinding(found.url, found.sitemap);
        occurrences.add({ found, place, nth: this.#count(identityOf(place, found)), basis, accepted });
      },
      page(id, page, { visitOf, idOf }) {
        const { hops, fault } = trailOf(page, visitOf);
        const redirects = hops.map((url) => {
          const visit = visitOf(url);
          return { url, status: isPage(visit) ? visit.status : undefined };
        });
        answers.add({ id, page, redirects, finalUrl: fault ? undefined : hops.at(-1) });
        for (const link of isLive(page) ? page.alternates : [])
          alternates.add({ id, link, target: idOf(link.href), onPage: true });
      },
      unchecked: (id, why) => answers.add({ id, why }),
      search: (href, facts) => search.add({ href, facts }),
      logged: (origin) => void this.#logged.add(origin),
      crawls: (href, counts) => crawls.add({ href, crawls: counts }),
      change: (change, movedTo) => changes.add({ change, movedTo }),
      oldUrl: (old) => oldUrls.add(old),
    };
    database.exec('BEGIN');
  }

  /** Adds the sitemaps, and ends the recording. Call it once nothing more will be found. */
  finish(set: SitemapSet, levels: Levels): void {
    for (const table of this.#tables) table.flush();
    recordSet(this.database, set, this.#logged);
    Inserter.addAll(this.database, 'overrides', levels.listOverrides());
    this.database.exec(`${INDEXES} COMMIT`);
  }

  #open<Name extends TableName>(name: Name): Inserter<Name> {
    const table = new Inserter(this.database, name);
    this.#tables.push(table);
    return table;
  }

  #count(identity: string): number {
    const next = this.#identities.size;
    const row = this.#identities.add(identity, next) ? next : this.#identities.get(identity);
    const count = this.#counts.get(row) + 1;
    this.#counts.set(row, count);
    return count;
  }
}
