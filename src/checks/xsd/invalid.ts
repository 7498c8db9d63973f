import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

export const xsdInvalid = createCheck({
  id: 'xsd/invalid',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'The file breaks the schema',
  why: 'Engines ignore a value or an element that the schema does not allow, and may ignore the entry with it. Three cases are only warnings, since only the schema rejects them: spaces around a value, a news time without seconds, and a video title over 100 characters.',
  remedy: 'Change it as the message says.',
  needs: ['xml'],
  failing: listing(url(SITE, '<changefreq>often</changefreq>')),
  passing: listing(url(SITE, '<changefreq>daily</changefreq>')),
});
