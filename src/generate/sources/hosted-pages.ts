import { relative, sep } from 'node:path';
import { INVENTED_NAME } from '../../crawl/invented-pages.js';
import type { FolderHost } from '../../crawl/site-pages.js';
import type { PageWith } from '../../facts/named.js';
import { readPage } from '../../facts/read-page.js';
import { UsageError } from '../../model/errors.js';
import { canonicalsOf, isSameUrl, type Page, type Visit } from '../../model/page.js';
import { parseAddress } from '../../model/url.js';
import { counted } from '../../model/wording.js';
import { settingsOfTarget } from '../../options/targets.js';
import type { SiteResponse } from '../../site/answer.js';
import { FolderSite } from '../../site/folder-site.js';
import type { SourceContext } from './source.js';

/** A page at the address where it is served, with what its host adds. */
export interface HostedPage extends PageWith<'content'> {
  /** Its canonical is another address of its own file, which the host does not serve. */
  unservedCanonical?: string;
  /** Its canonical is not listed on its behalf. That URL either has a file, which gets its own record, or is no page. */
  isMereCopy?: boolean;
}

/** Moves the pages of a built folder from their files' addresses to those at which their host answers 200. */
export class HostedPages implements FolderHost {
  /** How many pages a function or a proxy answers for, and how many have an address that had to be guessed. */
  #computed = 0;
  #guessed = 0;
  /** Why the host's rules do not tell the address of the pages that are guessed. */
  #unread = '';
  /** How many pages are listed under their canonical although the host would serve them elsewhere. */
  #overruled = 0;
  /** The host was detected only by files that builds write for any host, so a page's canonical is trusted over it. */
  readonly #isGuess: boolean;

  /** `prefix` is the folder's public URL. Undefined when there is no host and nothing else to do. */
  static async open(folder: string, prefix: string, context: SourceContext): Promise<HostedPages | undefined> {
    const { options } = context;
    const hosting = options.hosting ?? settingsOfTarget(options, folder).hosting;
    const site = await FolderSite.open(folder, { hosting, url: prefix });
    return site.hasHost || options.cleanUrls ? new HostedPages(site, prefix, context) : undefined;
  }

  private constructor(
    readonly site: FolderSite,
    readonly prefix: string,
    private readonly context: SourceContext,
  ) {
    this.#isGuess = site.detection.candidates.every(({ isWeak }) => isWeak);
  }

  addressOf(page: Page): string {
    return this.#locate(page).url;
  }

  /** Whether the host gives this page for a URL that has no file. */
  isFallback({ file }: Page): boolean {
    return file !== undefined && this.#ask(this.prefix + INVENTED_NAME)?.path === file;
  }

  /** What a URL without a file answers, if a rule sends its visitors on, or a function may. */
  findRedirect(url: string): Visit | undefined {
    const answer = url.startsWith(this.prefix) ? this.site.get(url, this.prefix, 0) : undefined;
    if (answer?.kind === 'unchecked')
      return answer.code === 'needs-server' ? { url, code: answer.code, reason: answer.reason } : undefined;
    return answer?.location === undefined ? undefined : readPage(answer, { now: this.context.now });
  }

  /** `page` is what a plain static host gives for a file. */
  serve(page: Page): HostedPage {
    if (page.file === undefined) return page;
    const spellings = this.#spellingsOf(page.file);
    const { url, answer, ownCanonical } = this.#locate(page);
    if (!answer) {
      const open = this.site.get(url, this.prefix, 0);
      if (open.kind === 'unchecked' && open.code === 'unread-rules') {
        if (!this.#isGuess && !ownCanonical)
          throw new UsageError(
            `The address of ${page.file} is unknown, because ${open.reason}. To list the files by their names, add --hosting static.`,
          );
        this.#guessed++;
        this.#unread ||= open.reason;
      } else this.#computed++;
      return { ...page, url };
    }
    const { status, location } = answer;
    if (location !== undefined) return { ...page, url, status, redirect: { to: location, by: 'status' } };
    if (status !== 200 || answer.path !== page.file) return { ...page, url, status: 404 };

    const added = readPage(answer, { now: this.context.now });
    const served: HostedPage = {
      ...page,
      url,
      redirect: page.redirect ?? added.redirect,
      noindex: [...page.noindex, ...(this.#isWaived(added) ? [] : added.noindex)],
      canonicals: [...(ownCanonical === undefined ? page.canonicals : []), ...added.canonicals],
      alternates: [...page.alternates, ...added.alternates].map(({ hreflang, href }) => ({
        hreflang,
        href: spellings.includes(href) ? url : this.#respell(href, ownCanonical !== undefined),
      })),
    };
    if (url !== answer.url) this.#overruled++;
    if (ownCanonical !== undefined && ownCanonical !== url) served.unservedCanonical = ownCanonical;
    const [original] = canonicalsOf(served);
    if (original?.startsWith(this.prefix) && !isSameUrl(original, url)) {
      const target = this.site.follow(original, this.prefix, 0);
      served.isMereCopy = target.kind === 'response' && (this.site.hasHost || target.status === 200);
    }
    return served;
  }

  /** What the summary is to say. Call once every page has been served. */
  describe(): string[] {
    const { folder, hasHost, detection } = this.site;
    if (!hasHost) return [];
    const hosts = detection.candidates.map(({ host, evidence }) => `${host.name} (${evidence ?? '--hosting'})`);
    const notes = [`The pages of ${folder} are listed as they are served by ${hosts.join(' or ')}.`];
    if (this.#overruled > 0)
      notes.push(
        `That host is only a guess, so the canonicals of ${counted(this.#overruled, 'page')} were taken over its addresses. If it is right, name it with --hosting.`,
      );
    if (this.#guessed > 0)
      notes.push(
        `The addresses of ${counted(this.#guessed, 'page')} were taken from canonicals and file names, because ${this.#unread}.`,
      );
    if (this.#computed > 0)
      notes.push(
        `A function or a proxy answers for ${counted(this.#computed, 'page')}, which were taken to be served.`,
      );
    return notes;
  }

  #locate(page: Page): { url: string; answer?: SiteResponse; ownCanonical?: string } {
    const { file } = page;
    if (file === undefined) return { url: page.url };
    const [canonical] = canonicalsOf(page);
    const ownCanonical = this.#spellingsOf(file).find((url) => canonical !== undefined && isSameUrl(url, canonical));
    const answer = this.#findAnswer(file, ownCanonical);
    const isHostRight = answer !== undefined && !(this.#isGuess && answer.status === 200 && ownCanonical);
    return { url: isHostRight ? answer.url : (ownCanonical ?? this.#guessAddress(file)), answer, ownCanonical };
  }

  /** The answer at the best address that serves the file, else at its plain one. Undefined where code would answer. */
  #findAnswer(file: string, canonical: string | undefined): SiteResponse | undefined {
    const { site, prefix } = this;
    const [plain = '', clean = '', ...others] = this.#spellingsOf(file);
    // Without a known host, the page's canonical or `--clean-urls` decides the address.
    const wanted = canonical ?? (this.context.options.cleanUrls ? clean : undefined);
    if (!site.hasHost) {
      const url = wanted ?? plain;
      return {
        kind: 'response',
        url,
        status: 200,
        path: file,
        headers: {},
        body: Buffer.alloc(0),
        truncated: false,
        redirects: [],
      };
    }
    const isServed = (answer: SiteResponse | undefined): boolean => answer?.status === 200 && answer.path === file;
    const preferred = wanted === undefined ? undefined : this.#ask(wanted);
    if (isServed(preferred) && !preferred?.hosted?.answers) return preferred;

    const url = site.urlOf(this.#pathOf(file), prefix);
    const usual = this.#ask(plain);
    // Netlify sends /About/ to /about/.
    const landing = usual?.location?.startsWith(prefix) ? this.#ask(usual.location) : undefined;
    if (isServed(landing) && !isServed(usual) && (url === undefined || others.includes(url))) return landing;
    if (url === undefined) return usual && this.#ask(clean) && usual;
    // A rule for /old takes the page away, even if /old.html or /old/index.html is left open.
    const moved = [plain, clean].map((address) => this.#ask(address)).find((answer) => this.#leadsAway(answer, file));
    return url.endsWith('.html') && moved ? moved : this.#ask(url);
  }

  #leadsAway(answer: SiteResponse | undefined, file: string): boolean {
    if (answer?.hosted?.rule === undefined || answer.status === 200) return false;
    const end = this.site.follow(answer.url, this.prefix, 0);
    return end.kind === 'response' && end.path !== file;
  }

  #ask(url: string): SiteResponse | undefined {
    const answer = this.site.get(url, this.prefix, 0);
    return answer.kind === 'response' ? answer : undefined;
  }

  /** Behind a function, Cloudflare's files are still served without `.html`. */
  #guessAddress(file: string): string {
    const [plain = '', clean = ''] = this.#spellingsOf(file);
    const isCloudflare = this.site.detection.candidates.every(({ hosting }) => hosting === 'cloudflare');
    return isCloudflare || this.context.options.cleanUrls ? clean : plain;
  }

  /**
   * The URL under which the target of an alternate is listed. On a site with canonicals, alternates are taken to use
   * them.
   */
  #respell(href: string, hasCanonicals: boolean): string {
    if (hasCanonicals && this.#isGuess) return href;
    const end = href.startsWith(this.prefix) ? this.site.follow(href, this.prefix, 0) : undefined;
    if (end?.kind !== 'response' || end.path === undefined || !this.#spellingsOf(end.path).includes(href)) return href;
    return this.#findAnswer(end.path, hasCanonicals ? href : undefined)?.url ?? href;
  }

  /** `staging` waives a header that the whole site has. */
  #isWaived({ noindex }: Page): boolean {
    const home = noindex.length > 0 && this.context.options.staging ? this.#ask(this.prefix) : undefined;
    return home !== undefined && readPage(home, { now: this.context.now }).noindex.length > 0;
  }

  #pathOf(file: string): string {
    return encodeURI(relative(this.site.folder, file).replaceAll(sep, '/')).replace(/[?#]/g, encodeURIComponent);
  }

  /** The addresses that may mean a file: its plain one, its clean one, and the rest. */
  #spellingsOf(file: string): string[] {
    const url = parseAddress(this.prefix + this.#pathOf(file))?.href ?? '';
    const stem = url.replace(/\/index\.html?$|\.html$/, '');
    return /\/index\.html?$/.test(url) ? [`${stem}/`, `${stem}/`, stem, url] : [url, stem, `${stem}/`];
  }
}
