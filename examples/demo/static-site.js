import { existsSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';

const TYPES = { '.html': 'text/html', '.xml': 'application/xml', '.txt': 'text/plain' };

/** A request handler that answers from a folder, as a plain static host does. */
export const staticSite = (folder) => (request, response) => {
  const { pathname } = new URL(request.url, 'http://localhost');
  const path = join(folder, pathname.replace(/\/$/, '/index.html'));
  const file = [path, `${path}.html`].find(existsSync);
  if (!file) response.writeHead(404).end('Not found');
  else if (statSync(file).isDirectory()) response.writeHead(301, { location: `${pathname}/` }).end();
  else
    response
      .writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' })
      .end(readFileSync(file));
};
