import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const TYPES = { xml: 'application/xml', txt: 'text/plain', gz: 'application/gzip' };

/**
 * A loopback server, closed when the test ends. A route is a body, `{ status, headers, body }`, or a function of
 * `(request, response)` that returns either, or nothing when it answers by itself. `routes['*']` replaces the 404.
 */
export async function serve(routes = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, method: request.method, headers: request.headers });
    const route = routes[request.url] ?? routes['*'] ?? { status: 404, body: 'Not found' };
    const answer = typeof route === 'function' ? await route(request, response) : route;
    if (answer === undefined) return;
    const isBody = typeof answer === 'string' || answer instanceof Uint8Array;
    const { status = 200, headers = {}, body = '' } = isBody ? { body: answer } : answer;
    response.setHeader('content-type', TYPES[request.url.split('?')[0].split('.').pop()] ?? 'text/html');
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/`, routes, requests, close };
}
