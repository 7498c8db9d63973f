import { relative, sep } from 'node:path';
import { type Hosted, type Hosting, isPermanent } from '../model/hosting.js';
import { memoize } from '../model/memoize.js';
import { followRedirects, listRedirecting } from '../model/redirects.js';
import { parseAddress, resolveAddress } from '../model/url.js';
import { robotsRules } from '../parse/html/directives.js';
import { type Answer, locationOf } from './answer.js';
import { respond } from './folder.js';
import { FolderListing } from './folder-listing.js';
import { type Detection, detectHosts } from './hosting/detect.js';
import type { Files, Host, HostAnswer, HostRequest, StaticAnswer } from './hosting/host.js';
import { staticHost } from './hosting/static.js';
import { isUnderPrefix } from './url-map.js';

const INDEXING_HEADERS = ['x-robots-tag', 'link', 'refresh'];
const INVENTED = '-sitemapctl-no-such-page';

interface FolderSiteOptions {
  /** Default: what the folder's files point to. */
  hosting?: Hosting;
  trailingSlash?: 'redirect' | 'ignore';
}

type Decided = HostAnswer & { hosted?: Hosted };

/** A built folder as its host would serve it. It needs no run. `prefix` is always the folder's public URL. */
export class FolderSite {
  /** Sentences on what the answers so far have taken for granted. */
  readonly assumed = new Set<string>();
  readonly listing: FolderListing;
  readonly #hosts: Host[];
  readonly #filesAt: (root: string) => Files;
  readonly #rootOf = memoize((prefix) => new URL(prefix).pathname);
  /** By root: the hosts whose rules are written as if the folder were the top of the site. */
  readonly #relativeAt = memoize((root) => this.#hosts.filter((host) => hasRelativeRules(host, root)));

  /** Throws when a file of the host cannot be read. */
  static async open(folder: string, options: FolderSiteOptions = {}): Promise<FolderSite> {
    return new FolderSite(folder, await detectHosts(folder, options.hosting), options);
  }

  /** As a plain static host, without a look at any host's files. */
  static plain(folder: string, options: FolderSiteOptions = {}): FolderSite {
    return new FolderSite(folder, { candidates: [{ hosting: 'static', host: staticHost }], unused: [] }, options);
  }

  private constructor(
    readonly folder: string,
    readonly detection: Detection,
    readonly options: FolderSiteOptions,
  ) {
    this.#hosts = detection.candidates.map(({ host }) => host);
    this.listing = new FolderListing(folder);
    this.#filesAt = memoize((root) => this.listing.at(root));
  }

  /** Whether it has a host of its own, which may answer otherwise than its files suggest. */
  get hasHost(): boolean {
    return this.#hosts[0] !== staticHost;
  }

  /** `url` is in normal form. */
  get(url: string, prefix: string, maxBytes: number): Answer {
    return respond(url, maxBytes, () => this.#decide(url, prefix));
  }

  /** Follows redirects for as long as they stay under the prefix. */
  follow(url: string, prefix: string, maxBytes: number): Answer {
    const ask = (at: string): Answer => this.get(at, prefix, maxBytes);
    const targetOf = (answer: Answer): string | undefined =>
      [locationOf(answer)].find((to) => to !== undefined && isUnderPrefix(to, prefix));
    const trail = followRedirects(url, ask(url), targetOf, ask);
    return trail.end.kind === 'response' ? { ...trail.end, redirects: listRedirecting(url, trail) } : trail.end;
  }

  /**
   * The URL at which the host answers 200 with a file of the folder, given as an escaped path such as `a/index.html`.
   * Of several, `a/` comes before `a`, and `a.html` before `a`. Undefined when rules or code keep it from being served.
   */
  urlOf(path: string, prefix: string): string | undefined {
    const root = this.#rootOf(prefix);
    const files = this.#filesAt(root);
    const file = files.find(root + path);
    if (file === undefined) return undefined;
    const stem = `${prefix}${path}`.replace(/(\/index)?\.html$/, '');
    const spellings = /(^|\/)index\.html$/.test(path)
      ? [`${stem}/`, stem, prefix + path]
      : [prefix + path, stem, `${stem}/`];
    const urls = spellings.flatMap((url) => parseAddress(url) ?? []);
    const serves = (host: Host, request: HostRequest): boolean => {
      const answer = this.#ask(host, request, root);
      return !('unchecked' in answer) && answer.status === 200 && answer.file === file;
    };
    const forAll = urls.find((url) => this.#hosts.every((host) => serves(host, url)));
    return (forAll ?? urls.find((url) => this.#hosts.some((host) => serves(host, url))))?.href;
  }

  #decide(url: string, prefix: string): Decided {
    const request = parseAddress(url) ?? { origin: '', path: '', query: '' };
    const root = this.#rootOf(prefix);
    const all = this.#hosts.map((host) => ({ host, answer: this.#explain(host, request, root) }));
    // Only what is wrong on every host is a fault. Where just one would serve the page, the difference is the finding.
    const answer = { ...all.reduce((best, one) => (rank(one.answer) < rank(best.answer) ? one : best)).answer };
    if ('unchecked' in answer) return answer;
    if (answer.assumed !== undefined) this.assumed.add(answer.assumed);
    const servedAs =
      this.hasHost && answer.status === 404 && !answer.rule ? this.#findMeant(request, prefix) : undefined;
    if (servedAs !== undefined) answer.hosted = { ...answer.hosted, servedAs };
    const differ = (heedsPermanence: boolean): boolean =>
      new Set(all.map((one) => effectOf(one.answer, url, heedsPermanence))).size > 1;
    if (all.length === 1 || !differ(true)) return answer;
    const answers = all.map((one) => ({ host: one.host.name, answer: this.#describe(one.answer, url) }));
    return { ...answer, hosted: { ...answer.hosted, answers, ...(!differ(false) && { differInPermanence: true }) } };
  }

  #findMeant({ path }: HostRequest, prefix: string): string | undefined {
    const stem = path.slice(this.#rootOf(prefix).length).replace(/\/$|\.html$/, '');
    return this.urlOf(`${stem}.html`, prefix) ?? this.urlOf(`${stem}/index.html`, prefix);
  }

  /** One host's answer, with how it came about. */
  #explain(host: Host, request: HostRequest, root: string): Decided {
    const answer = this.#ask(host, request, root);
    if ('unchecked' in answer) return answer;
    const { rule, file, headers = [] } = answer;
    const hosted: Hosted = {};
    if (rule !== undefined) hosted.rule = rule;
    for (const line of headers)
      if (INDEXING_HEADERS.includes(line.name)) (hosted.headerRules ??= {})[line.name] = line.rule;
    if (rule !== undefined && file !== undefined) {
      const invented = this.#ask(
        host,
        { ...request, path: request.path.replace(/(?<=.)\/$|$/, `${INVENTED}$&`) },
        root,
      );
      if ('file' in invented && invented.file === file) hosted.fallback = true;
    }
    return Object.keys(hosted).length > 0 ? { ...answer, hosted } : answer;
  }

  #ask(host: Host, request: HostRequest, root: string): HostAnswer {
    const answer = this.#askUnder(host, request, root);
    const { path, query } = request;
    if (this.options.trailingSlash !== 'ignore' || !('location' in answer) || answer.location !== `${path}/${query}`)
      return answer;
    // A redirect that the user wrote stands.
    return /:\d+$/.test(answer.rule ?? '') ? answer : this.#askUnder(host, { ...request, path: `${path}/` }, root);
  }

  #askUnder(host: Host, request: HostRequest, root: string): HostAnswer {
    if (!this.#relativeAt(root).includes(host) || !request.path.startsWith(root))
      return host.answer(request, this.#filesAt(root));
    this.assumed.add(`The rules for ${this.folder} do not mention ${root}, so their paths were taken to start there.`);
    const answer = host.answer({ ...request, path: request.path.slice(root.length - 1) }, this.#filesAt('/'));
    const location = 'location' in answer ? answer.location : undefined;
    if (location === undefined || !/^\/(?!\/)/.test(location) || location.startsWith(root)) return answer;
    return { ...answer, location: root + location.slice(1) };
  }

  /** Follows a host's name in a sentence. */
  #describe(answer: Decided, url: string): string {
    if ('unchecked' in answer) return `leaves it open, as ${answer.unchecked}`;
    const { status, location, file, rule, headers = [] } = answer;
    const by = rule === undefined ? '' : ` (${rule})`;
    if (location !== undefined)
      return `redirects with ${status} to ${resolveAddress(location, url)?.href ?? location}${by}`;
    if (file === undefined) return `answers ${status}${by}`;
    const lines = headers.filter(({ name }) => INDEXING_HEADERS.includes(name));
    const added = lines.map((line) => ` with ${line.name}: ${line.value} (${line.rule})`).join(' and');
    return `serves ${relative(this.folder, file).split(sep).join('/')}${by}${added}`;
  }
}

/**
 * A folder that is a deploy of its own, published below the top of a site, has a proxy in front that takes the path
 * off. Its rules then start at the folder, unless they show otherwise.
 */
function hasRelativeRules({ sources = [], config }: Host, root: string): boolean {
  const isOwnDeploy = config?.namesFolder ?? true;
  return root !== '/' && isOwnDeploy && sources.length > 0 && !sources.some((source) => `${source}/`.includes(root));
}

function isNoindex({ headers = [] }: StaticAnswer): boolean {
  return headers.some(
    ({ name, value }) => name === 'x-robots-tag' && robotsRules(value, Date.now()).noindex.has('googlebot'),
  );
}

/** Lowest for a page that is served as it should be. A fallback comes last, since it would hide that the page is missing. */
function rank(answer: Decided): number {
  if ('unchecked' in answer) return 2;
  if (answer.hosted?.fallback) return 4;
  if (answer.status !== 200) return 3;
  return isNoindex(answer) ? 1 : 0;
}

/** Equal for answers that mean the same to a search engine. */
function effectOf(answer: Decided, url: string, heedsPermanence: boolean): string {
  if ('unchecked' in answer) return 'unchecked';
  const { status, location, file } = answer;
  if (location !== undefined)
    return `${resolveAddress(location, url)?.href ?? ''} ${heedsPermanence && isPermanent(status) ? 'for good' : ''}`;
  const canonical = answer.headers?.find(
    ({ name, value }) => name === 'link' && /canonical|hreflang/i.test(value),
  )?.value;
  return [status, file, file && isNoindex(answer), canonical].join(' ');
}
