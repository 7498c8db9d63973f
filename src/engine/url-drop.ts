import { type DropOptions, DropTally } from '../checks/change/drop-tally.js';
import { urlDrop } from '../checks/change/url-drop.js';
import { allChecks } from '../checks/index.js';
import { Levels } from '../checks/levels.js';
import type { Severity } from '../model/finding.js';
import type { CheckOptions } from '../model/options.js';
import type { Address } from '../model/url.js';

/** `change/url-drop` for a caller that has its own list of the previous URLs. */
export class DropGuard {
  readonly #levels: Levels;
  readonly #tally: DropTally;

  constructor(options: CheckOptions & DropOptions) {
    this.#levels = new Levels(allChecks, options);
    this.#tally = new DropTally(options);
  }

  /** Once for each distinct previous URL. */
  add(address: Address, isLost: boolean): void {
    this.#tally.add(address, isLost && this.#levels.severityOf(urlDrop.id, address.href) !== undefined);
  }

  findings(): { check: string; severity: Severity; message: string }[] {
    return this.#tally.drops().flatMap(({ message, subject }) => {
      const severity = this.#levels.severityOf(urlDrop.id, subject);
      return severity ? { check: urlDrop.id, severity, message } : [];
    });
  }
}
