// Loaded into each Node process that a guide starts. It leads the public hosts in GUIDE_SITES to the test's loopback
// servers, so that a guide's commands run as they are written, and it refuses every other host.
const dns = process.getBuiltinModule('node:dns/promises');
const { syncBuiltinESMExports } = process.getBuiltinModule('node:module');
const net = process.getBuiltinModule('node:net');
const tls = process.getBuiltinModule('node:tls');

const ports = JSON.parse(process.env.GUIDE_SITES);
const { connect } = net;
const notFound = (host) => Object.assign(new Error(`getaddrinfo ENOTFOUND ${host}`), { code: 'ENOTFOUND' });

function connectTo(scheme, { host, port }) {
  const local = ['127.0.0.1', 'localhost'].includes(host) ? port : ports[`${scheme}://${host}`];
  if (local) return connect({ host: '127.0.0.1', port: local });
  const socket = new net.Socket();
  process.nextTick(() => socket.destroy(notFound(host)));
  return socket;
}

net.connect = (options, ...rest) => (options.host ? connectTo('http', options) : connect(options, ...rest));
tls.connect = (options) => {
  const socket = connectTo('https', options);
  return socket.once('connect', () => socket.emit('secureConnect'));
};
dns.lookup = (host) => Promise.reject(notFound(host));
syncBuiltinESMExports();
