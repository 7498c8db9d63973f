import { type Markup, markup } from '../markup.js';

const TERMS = {
  Listed: 'Named in a sitemap, the file that tells search engines which pages the site wants found.',
  Indexable: 'The page opens, and nothing on it keeps it out of search. Whether Google shows it is up to Google.',
  Redirected: 'The address sends visitors on to another one.',
  Broken: 'The address gives an error, such as 404 (not found), or redirects without end.',
  'Not indexable': 'The page opens, but is noindex, names another page as its canonical, or looks like an error page.',
  Noindex: 'An instruction on a page that asks search engines to leave it out.',
  Canonical: 'The address that a page names as its main one. Search engines show that address and not its copies.',
  'Alternate, hreflang': 'A link from a page to its version for another language or country.',
  lastmod: 'The date that a sitemap gives for the last change of a page.',
  'Old URL': 'An address that the site had before, and that is no longer listed. It should redirect to its successor.',
  'Finding, cause': 'A finding is one problem in one place. Findings that have the same reason make up one cause.',
  'Side effect': 'A finding that goes away when its cause is fixed, such as an alternate that leads to a broken page.',
  'Error, warning, notice': 'An error fails the run. A warning is worth fixing. A notice is for information.',
};

export function glossary(): Markup {
  const terms = Object.entries(TERMS).map(([term, meaning]) => markup`<div><dt>${term}</dt><dd>${meaning}</dd></div>`);
  return markup`<div class="card padded"><h3>Words in this report</h3><dl class="glossary">${terms}</dl></div>`;
}
