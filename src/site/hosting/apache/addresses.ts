import { BlockList, isIPv4 } from 'node:net';
import { Refusal } from './syntax.js';
import { GOOGLEBOT_ADDRESS, GOOGLEBOT_NAME } from './variables.js';

/** Whether `66.249`, `66.249.64.0/19`, `66.249.0.0/255.255.0.0` or `googlebot.com` takes in Googlebot. */
export function coversGooglebot(range: string): boolean {
  const [address = '', mask] = range.toLowerCase().split('/');
  if (!/^[\d.]+$/.test(address)) return `.${GOOGLEBOT_NAME}`.endsWith(address.replace(/^\.?/, '.'));
  if (mask === undefined) return `${GOOGLEBOT_ADDRESS}.`.startsWith(address.replace(/\.?$/, '.'));
  const countOnes = (part: string): number => Number(part).toString(2).replaceAll('0', '').length;
  const bits = isIPv4(mask) ? mask.split('.').reduce((sum, part) => sum + countOnes(part), 0) : Number(mask);
  if (!isIPv4(address) || !(Number.isInteger(bits) && bits >= 0 && bits <= 32)) return false;
  const subnet = new BlockList();
  subnet.addSubnet(address, bits);
  return subnet.check(GOOGLEBOT_ADDRESS);
}

/** Throws a `Refusal` for the usual slips in a list of clients. */
export function checkClient(client: string, place: string): void {
  if (client.includes('#')) throw new Refusal(place, 'a comment needs a line of its own');
  const parts = /^([\d.]+)(\/|$)/.exec(client)?.[1]?.replace(/\.$/, '').split('.') ?? [];
  if (parts.length > 4 || parts.some((part) => Number(part) > 255)) throw new Refusal(place, `${client} is no address`);
}
