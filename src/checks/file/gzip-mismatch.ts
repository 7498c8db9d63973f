import { createCheck } from '../check.js';
import { listing, SITE, url, urlset } from '../example.js';
import { isCompressedInTransit, isPackedTwiceInTransit, servedNameOf } from './packing.js';

export const fileGzipMismatch = createCheck({
  id: 'file/gzip-mismatch',
  severity: 'warning',
  requiredBy: 'house',
  title: 'The name and the compression disagree',
  why: 'A crawler that trusts the file extension cannot open the file.',
  remedy: 'Compress the file exactly once and name it .gz, or leave it plain and name it .xml.',
  judgesTwins: true,
  file(file, report) {
    const { gzipLayers, http, bytes } = file;
    // Those are file/content-encoding.
    if (http?.delivery?.falseCoding !== undefined || isPackedTwiceInTransit(file)) return;
    const name = servedNameOf(file);
    const unsaid = http?.delivery?.encoding === '' ? ' and no Content-Encoding says so' : '';
    if (gzipLayers > 1) report({ message: 'The file is gzipped more than once.' });
    else if (gzipLayers === 1 && /\.(xml|txt)$/i.test(name))
      report({ message: `${name} is gzipped, but its name does not end in .gz${unsaid}.` });
    // A server may present the file's own compression as that of the transport.
    else if (gzipLayers === 0 && /\.gz$/i.test(name) && !isCompressedInTransit(file) && bytes > 0)
      report({ message: `${name} is not gzipped.` });
  },
  failing: { files: { 'sitemap.xml.gz': urlset(url(SITE)) } },
  passing: listing(url(SITE)),
});
