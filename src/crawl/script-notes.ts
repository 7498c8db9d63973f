import type { CoverageLog } from '../findings/coverage-log.js';
import type { Page } from '../model/page.js';
import { originOf } from '../model/url.js';
import { counted } from '../model/wording.js';

const NAMED_AT_MOST = 10;

/** Says how far the scripts of the judged pages were run. */
export class ScriptNotes {
  rendered = 0;
  #unrendered = 0;
  shells = 0;
  /** Sentences on the hosts that scripts asked in vain. */
  readonly missed = new Set<string>();

  see({ html, redirect, noindex, rendered, shell }: Page): void {
    if (rendered) this.rendered++;
    else if (html && !redirect) this.#unrendered++;
    if (shell === 'own' && noindex.length === 0) this.shells++;
    for (const { url, reason, harm } of rendered?.missed ?? []) {
      if (!harm && this.missed.size < NAMED_AT_MOST)
        this.missed.add(`Scripts did not get what they asked of ${originOf(url)}: ${reason}.`);
    }
  }

  state(coverage: CoverageLog, renders: boolean): void {
    for (const note of this.missed) coverage.note(note);
    if (renders && this.#unrendered > 0) {
      const reason = `${counted(this.#unrendered, 'page was', 'pages were')} judged by the HTML alone (see --render-sample)`;
      coverage.havePartly('rendered', reason);
    } else if (this.shells > 0) {
      coverage.note(
        'Some pages show nothing until their scripts run. Only their HTML was judged; --render runs the scripts.',
      );
    }
  }
}
