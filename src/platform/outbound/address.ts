import { isIP } from 'node:net';
import { IPv4, IPv6 } from 'ipaddr.js';

const GLOBAL_UNICAST = IPv6.parseCIDR('2000::/3');
const NAT64 = IPv6.parseCIDR('64:ff9b::/96');

/**
 * Whether an IP address is global unicast. Of the ways to wrap IPv4 in IPv6 only NAT64, which a host
 * without IPv4 depends on, is judged by what it wraps; the others are never public.
 */
export function isPublicAddress(text: string): boolean {
  if (isIP(text) === 4) return IPv4.parse(text).range() === 'unicast';
  if (!IPv6.isValid(text)) return false;
  const address = IPv6.parse(text);
  if (address.match(NAT64)) return new IPv4(address.toByteArray().slice(12)).range() === 'unicast';
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}

export const isLocalhost = (hostname: string): boolean => /(^|\.)localhost\.?$/.test(hostname);

/** The name or address in a URL, without the brackets round IPv6. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[(.*)\]$/, '$1');

/** `URL` has already turned every spelling of an address, such as `0x7f.1`, into the usual one. */
function namesPrivateAddress(url: URL): boolean {
  const host = hostOf(url);
  return isIP(host) !== 0 && !isPublicAddress(host);
}

/** What can be told without asking DNS, whose answer may change before a delivery anyway. */
export const isPlainlyPrivate = (url: URL): boolean =>
  isLocalhost(url.hostname) || namesPrivateAddress(url);
