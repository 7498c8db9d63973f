import { LIMITS } from '../../model/limits.js';
import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';

export const limitsBytes = createCheck({
  id: 'limits/bytes',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'The file is too large',
  why: 'The limit is 52,428,800 bytes before compression. Alternates and images reach it long before 50,000 entries do. Cloudflare deploys no file over 25 MiB.',
  remedy: 'Split it and list the parts in an index. "sitemapctl generate --from sitemap" does so.',
  file({ bytes, capped, overHostLimit: over }, report) {
    if (bytes > LIMITS.bytes) {
      report({
        message: `The file is ${capped ? 'over ' : ''}${formatNumber(bytes)} bytes uncompressed; the limit is ${formatNumber(LIMITS.bytes)}.`,
      });
    } else if (over) {
      report({
        message: `${over.path} is ${formatNumber(over.bytes)} bytes, and ${over.host} refuses a deploy with a file over ${formatNumber(over.limit)}.`,
        remedy:
          'Split it and list the parts in an index. "sitemapctl generate --from sitemap --hosting cloudflare" does so.',
      });
    }
  },
  failing: ofSize(LIMITS.bytes + 1),
  passing: ofSize(LIMITS.bytes),
});

function ofSize(bytes: number): CheckExample {
  return {
    files: {
      'sitemap.xml': { description: `${formatNumber(bytes)} bytes`, make: () => urlset(url(SITE)).padEnd(bytes) },
    },
  };
}
