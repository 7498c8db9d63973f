import { gzipSync } from 'node:zlib';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';

export const fileTwinMismatch = createCheck({
  id: 'file/twin-mismatch',
  severity: 'error',
  requiredBy: 'house',
  title: 'The plain and gzipped copies differ',
  why: 'People read the plain file while engines get the gzipped one, so a stale copy goes unnoticed.',
  remedy: 'Write both from the same data in the same step.',
  file({ twin, digest, complete }, report) {
    if (twin && complete && twin.digest !== digest)
      report({ message: `The content of ${twin.location} differs from this file's.` });
  },
  needs: ['sitemap', 'twins'],
  failing: withTwinOf(`${SITE}old`, 'gzip of an older version'),
  passing: withTwinOf(SITE, 'gzip of sitemap.xml'),
});

function withTwinOf(loc: string, description: string): CheckExample {
  return {
    files: {
      'sitemap.xml': urlset(url(SITE)),
      'sitemap.xml.gz': { description, make: () => gzipSync(urlset(url(loc))) },
    },
  };
}
