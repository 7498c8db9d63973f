import { findUnknownCoding } from '../../model/content-coding.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, sitemapsOnly, url, urlset } from '../example.js';
import { isPackedTwiceInTransit } from './packing.js';

export const fileContentEncoding = createCheck({
  id: 'file/content-encoding',
  severity: 'error',
  requiredBy: 'house',
  inProtocol: true,
  title: 'Content-Encoding does not match the bytes',
  why: 'A crawler unpacks what the header names, and gives up if that fails or leaves no sitemap. A value that is not a compression at all is only a warning, since only some clients refuse it.',
  remedy:
    'Remove the server rule or the file metadata that sets Content-Encoding. The header should be set only by the server or CDN that compresses the response.',
  needs: ['http'],
  judgesTwins: true,
  file(file, report) {
    const { encoding, falseCoding } = file.http?.delivery ?? {};
    if (!encoding) return;
    const sent = `The sitemap is sent with Content-Encoding ${quote(encoding)}`;
    const unknown = findUnknownCoding(encoding);
    if (falseCoding !== undefined) {
      report({ message: `${sent}, but its bytes are ${describeBytes(encoding, falseCoding, file.gzipLayers)}.` });
    } else if (isPackedTwiceInTransit(file)) {
      report({
        message: `${sent}, and is still gzipped once that is undone.`,
        remedy:
          'Compress it in one place only: in the application or the stored file, or in the server in front of it.',
      });
    } else if (unknown) report({ message: `${sent}, and ${quote(unknown)} is no compression.`, severity: 'warning' });
  },
  failing: servedWith({ 'content-encoding': 'gzip' }),
  passing: servedWith({}),
});

function describeBytes(header: string, falseCoding: string, gzipLayers: number): string {
  if (header.includes(',')) return 'not compressed in all those ways';
  return gzipLayers > 0 ? `gzip and not ${falseCoding}` : 'not compressed';
}

function servedWith(headers: Record<string, string>): CheckExample {
  return sitemapsOnly({ 'sitemap.xml': { status: 200, headers, body: urlset(url(SITE)) } });
}
