import { describeSkipped, type GenerateExample, type SkipReason } from '../model/generate-result.js';
import { counted } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import type { GenerateState } from './state.js';

const CHECK_STATUS = 'Check the status column of the export, and "values" in the config.';

/** The reasons that suggest a fault if most pages are left out for them, each with its remedy. */
export const REMEDIES: Partial<Record<SkipReason, string>> = {
  canonical:
    'Give each page its own canonical, which a shared layout often gets wrong, and check the base URL against them.',
  noindex: 'Check that this is the build for production, and that no header rule of the host covers too much.',
  redirect: "Check the host's redirect rules, and that this is the folder with the pages.",
  errorPage: "Check the host's rules, and that this is the folder with the pages.",
  blocked: 'Check robots.txt. If it is that of a staging site, add --staging.',
  notAPage: 'Check that the build has finished, and that this is the folder with the pages.',
  unpublished: CHECK_STATUS,
  deleted: CHECK_STATUS,
  scheduled: 'Check the publishedAt column, --date-order and --timezone.',
  unmatched: 'Check the types of the records against the groups of the layout.',
  noUrl: 'Check that the export has the URLs.',
  duplicate: 'Check the url column, or its template under "columns" in the config.',
};

/** Warns when one reason leaves out over half of the pages. */
export function warnIfMostAreLeftOut(state: GenerateState, hasPreviousSuite: boolean): void {
  const { options, placement, findings, skipped } = state;
  const listed = placement.urls.total;
  // An export may have a row for each variant of a product, so repeats matter only when nothing else is left.
  const suspects = [...skipped].filter(([reason]) => REMEDIES[reason] && (reason !== 'duplicate' || listed === 1));
  const pages = suspects.reduce((total, [, count]) => total + count, listed);
  for (const [reason, count] of suspects) {
    // A catalogue may keep any number of old withdrawn records. `suite/mass-removal` reports the newly withdrawn.
    if (hasPreviousSuite && (reason === 'deleted' || reason === 'unpublished')) continue;
    // A wiki often has more redirects than articles.
    if (reason === 'redirect' && options.from === 'mediawiki') continue;
    if (count * 2 <= pages || count < (options.minDrop ?? DEFAULTS.minDrop)) continue;
    const { words, ...place } = findExample(state, reason);
    const message = `Most of the ${counted(pages, 'page')} are left out for one reason: ${describeSkipped({ [reason]: count })}${words}`;
    findings.report('suite/mostly-left-out', { message, remedy: REMEDIES[reason], ...place });
  }
}

function findExample(
  { store }: GenerateState,
  reason: SkipReason,
): Omit<GenerateExample, 'message'> & { words: string } {
  for (let row = 0; row < store.size; row++) {
    if (store.reasonToSkip(row) !== reason) continue;
    const url = store.readHref(row);
    const named = store.traitsAt(row).role === 'copy' ? `, whose canonical is ${store.readHref(row + 1)}` : '';
    return { words: `, such as ${url}${named}`, url, ...store.placeOf(row) };
  }
  return { words: '' };
}
