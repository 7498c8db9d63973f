import { BlockList, isIP } from 'node:net';

const PRIVATE_RANGES = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3',
  '::/96',
  '64:ff9b:1::/48',
  'fc00::/7',
  'fe80::/9',
  'ff00::/8',
];

const privateRanges = new BlockList();
for (const range of PRIVATE_RANGES) {
  const [network = '', bits] = range.split('/');
  privateRanges.addSubnet(network, Number(bits), network.includes(':') ? 'ipv6' : 'ipv4');
}

/** Whether an IP address is loopback, link-local, private or otherwise not on the public internet. */
export function isPrivateAddress(ip: string): boolean {
  const family = isIP(ip);
  return family !== 0 && privateRanges.check(ip, family === 6 ? 'ipv6' : 'ipv4');
}

/** Such as `nginx` or `default`, which only the network of one machine or cluster can resolve. */
export function isDotlessHost(hostname: string): boolean {
  return /^[\w-]+\.?$/.test(hostname);
}

/** Whether a URL's `hostname` is not on the public internet, judged by its spelling alone. */
export function isPrivateHost(hostname: string): boolean {
  return (
    isDotlessHost(hostname) ||
    /\.(localhost|local|internal)\.?$/.test(hostname) ||
    (/[\d\]]$/.test(hostname) && isPrivateAddress(hostname.replace(/^\[|]$/g, '')))
  );
}

const PREVIEW_LABEL = /(^|[.-])(staging|stage|stg|preview|preprod|uat)\d*[.-].*\.|^(dev|test|qa)\d*\..*\./;
// Production sites live on these platforms too, so only the shapes of their branch and commit deploys count.
const PREVIEW_DEPLOY =
  /--[^.]+\.(netlify|web)\.app$|(-git-|-(?=[a-z]*\d)[a-z0-9]{9}-)[^.]+\.vercel\.app$|\.[^.]+\.pages\.dev$|\.ngrok(-free)?\.(io|app|dev)$|\.trycloudflare\.com$/;

export function isPreviewHost(hostname: string): boolean {
  return PREVIEW_LABEL.test(hostname) || PREVIEW_DEPLOY.test(hostname);
}

let last = { origin: '', hostname: '', isPrivate: false };

/** Whether the host is private, and not one at which the user said the site is, on whatever port. */
export function isStrayPrivate(origin: string, namedOrigins: ReadonlySet<string>): boolean {
  // Entries come in long runs on one origin.
  if (origin !== last.origin) {
    const { hostname } = new URL(origin);
    last = { origin, hostname, isPrivate: isPrivateHost(hostname) };
  }
  if (!last.isPrivate || namedOrigins.has(origin)) return false;
  return ![...namedOrigins].some((named) => new URL(named).hostname === last.hostname);
}
