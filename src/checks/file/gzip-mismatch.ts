import { createCheck } from '../check.js';
import { listing, SITE, url, urlset } from '../example.js';

export const fileGzipMismatch = createCheck({
  id: 'file/gzip-mismatch',
  severity: 'warning',
  requiredBy: 'house',
  title: 'The name and the compression disagree',
  why: 'A reader that goes by the name cannot open the file. This tool goes by the bytes.',
  remedy: 'Compress the file exactly once and name it .gz, or leave it plain and name it .xml.',
  judgesTwins: true,
  file({ name, gzipLayers, http, bytes }, report) {
    if (gzipLayers > 1) report({ message: 'The file is gzipped more than once.' });
    else if (gzipLayers === 1 && /\.(xml|txt)$/i.test(name))
      report({ message: `${name} is gzipped, but its name does not end in .gz.` });
    // A server may present the file's own compression as that of the transport.
    else if (gzipLayers === 0 && /\.gz$/i.test(name) && !http?.transportGzip && bytes > 0)
      report({ message: `${name} is not gzipped.` });
  },
  failing: { files: { 'sitemap.xml.gz': urlset(url(SITE)) } },
  passing: listing(url(SITE)),
});
