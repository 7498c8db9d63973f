import { isErrorPage } from '../../model/error-page.js';
import { findOtherCanonical, isLive, isPage, type Visit } from '../../model/page.js';
import { describeAnswer } from './status.js';

/** Both follow "which". `kind` is free of the details of any one URL. */
interface Flaw {
  text: string;
  kind: string;
}

/** Why listing a URL in the place of another would only trade one fault for the next, as far as the run saw. */
export function findWhyUnlistable(visit: Visit | undefined): Flaw | undefined {
  const plain = (text: string): Flaw => ({ text, kind: text });
  if (!isPage(visit)) return visit?.code === 'blocked' ? plain('is blocked by robots.txt') : undefined;
  if (visit.redirect) return { text: `redirects to ${visit.redirect.to}`, kind: 'redirects' };
  if (!isLive(visit)) return { text: describeAnswer(visit), kind: 'is no page' };
  if (visit.noindex.length > 0) return plain('is noindex');
  if (isErrorPage(visit)) return { text: 'shows an error page', kind: 'is no page' };
  const other = findOtherCanonical(visit);
  return other === undefined ? undefined : { text: `names ${other} as its canonical`, kind: 'has another canonical' };
}
