import { headerOf } from '../model/served.js';
import type { Address } from '../model/url.js';
import type { Reply } from './transport.js';

const MAX_ORIGINS = 100;
const KEPT_BYTES = 512 * 1024;

/** Keeps the HTML of each origin's topmost page, so that what made a site can be told without one more request. */
export class TopPages {
  readonly #pages = new Map<string, { href: string; html: string }>();

  offer({ origin, href }: Address, reply: Reply): void {
    const known = this.#pages.get(origin);
    if (known ? known.href.length <= href.length : this.#pages.size >= MAX_ORIGINS) return;
    if (reply.status !== 200 || !/html/i.test(headerOf(reply, 'content-type'))) return;
    const html = reply.body.toString('utf8', 0, KEPT_BYTES);
    // Servers send sitemaps and robots.txt as HTML too.
    if (/<(?:!doctype html|html|head|meta)\b/i.test(html)) this.#pages.set(origin, { href, html });
  }

  /** Undefined unless the page is at `baseUrl` or below it. */
  under(baseUrl: string): string | undefined {
    const page = this.#pages.get(new URL(baseUrl).origin);
    return page && `${page.href}/`.startsWith(baseUrl) ? page.html : undefined;
  }
}
