import { Agent, type buildConnector, type Dispatcher, EnvHttpProxyAgent, Pool } from 'undici';
import { TransportError } from './transport.js';

const MAX_HEADER_BYTES = 256 * 1024;
/** Stands in for a proxy that cannot be used, so that only the requests which `NO_PROXY` does not exempt fail. */
const UNUSABLE_PROXY = 'http://unusable-proxy.invalid';

/** Connects directly, or through the proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` choose. */
export function openDispatcher(connect: buildConnector.BuildOptions): Dispatcher {
  const options = { connect, factory: openPool };
  const httpProxy = proxyFrom('http_proxy');
  const httpsProxy = proxyFrom('https_proxy');
  if (!httpProxy && !httpsProxy) return new Agent(options);
  // Proxies commonly refuse to tunnel to port 80.
  return new EnvHttpProxyAgent({ ...options, clientFactory: openPool, httpProxy, httpsProxy, proxyTunnel: false });
}

/** The limits are set here because undici does not pass its options on to the connections to a proxy. */
function openPool(origin: string | URL, options: object): Dispatcher {
  if (new URL(origin).origin === UNUSABLE_PROXY) {
    return new Pool(origin, { connect: (_, done) => done(new TransportError('UNUSABLE_PROXY'), null) });
  }
  // The caller's one deadline for the whole response replaces undici's two timers.
  return new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES, headersTimeout: 0, bodyTimeout: 0 });
}

function proxyFrom(variable: string): string {
  const value = process.env[variable] ?? process.env[variable.toUpperCase()] ?? '';
  const url = value === '' || value.includes('://') ? value : `http://${value}`;
  return url === '' || (/^https?:/i.test(url) && URL.canParse(url)) ? url : UNUSABLE_PROXY;
}
