import { type Hosted, isUsersRule } from '../model/hosting.js';
import { memoize } from '../model/memoize.js';
import { followRedirects, listRedirecting } from '../model/redirects.js';
import { originOf, parseAddress, pathAndQueryOf } from '../model/url.js';
import { type Answer, locationOf } from './answer.js';
import { respond } from './folder.js';
import { FolderListing } from './folder-listing.js';
import { chooseAnswer, type Explained, INDEXING_HEADERS } from './host-answers.js';
import { type Detection, detectHosts, type DetectOptions } from './hosting/detect.js';
import type { Files, Host, HostAnswer, HostRequest } from './hosting/host.js';
import { staticHost } from './hosting/static.js';
import { bareHostOf, isUnderPrefix } from './url-map.js';

const INVENTED = '-sitemapctl-no-such-page';

/** The only HTML files that a single-page app has. */
const APP_PAGES = /^(index|200|404|index\.csr)\.html$/;

interface FolderSiteOptions extends DetectOptions {
  trailingSlash?: 'redirect' | 'ignore';
}

/** A built folder as its host would serve it. In every method, `prefix` is the folder's public URL. */
export class FolderSite {
  /** Sentences on what the answers so far have taken for granted. */
  readonly assumed = new Set<string>();
  readonly folder: string;
  readonly #hosts: Host[];
  readonly #filesAt: (root: string) => Files;
  readonly #rootOf = memoize((prefix) => new URL(prefix).pathname);
  /** For the URL path at which the folder is published, the hosts for which `hasRelativeRules` holds. */
  readonly #relativeAt = memoize((root) => this.#hosts.filter((host) => hasRelativeRules(host, root)));
  #isApp: boolean | undefined;

  /** Throws when a file of the host cannot be read. */
  static async open(folder: string, options: FolderSiteOptions = {}): Promise<FolderSite> {
    const listing = new FolderListing(folder);
    return new FolderSite(listing, await detectHosts(listing, options), options);
  }

  /** As a plain static host, without a look at any host's files. */
  static plain(folder: string, options: FolderSiteOptions = {}): FolderSite {
    const candidates: Detection['candidates'] = [{ hosting: 'static', host: staticHost }];
    return new FolderSite(new FolderListing(folder), { candidates, isUnknown: false, unused: [] }, options);
  }

  private constructor(
    readonly listing: FolderListing,
    readonly detection: Detection,
    readonly options: FolderSiteOptions,
  ) {
    this.#hosts = detection.candidates.map(({ host }) => host);
    this.folder = listing.folder;
    this.#filesAt = memoize((root) => this.listing.at(root));
  }

  /** Whether it has a host of its own, which may answer otherwise than its files suggest. */
  get hasHost(): boolean {
    return this.detection.candidates[0].hosting !== 'static';
  }

  /** `url` is in normal form. */
  get(url: string, prefix: string, maxBytes: number): Answer {
    return respond(url, maxBytes, () => this.#decide(url, prefix));
  }

  /** Follows redirects for as long as they stay under the prefix, with or without `www` and `https`. */
  follow(url: string, prefix: string, maxBytes: number): Answer {
    const ask = (at: string): Answer => this.get(at, prefix, maxBytes);
    const respell = (to: string): string =>
      bareHostOf(to) === bareHostOf(prefix) ? originOf(prefix) + pathAndQueryOf(to) : to;
    const targetOf = (answer: Answer): string | undefined =>
      [locationOf(answer)].find((to) => to !== undefined && isUnderPrefix(respell(to), prefix));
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
    const stem = `${prefix}${path}`.replace(/\/index\.html?$|\.html$/, '');
    const spellings = /(^|\/)index\.html?$/.test(path)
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

  #decide(url: string, prefix: string): Explained {
    const request = parseAddress(url) ?? { origin: '', path: '', query: '' };
    const root = this.#rootOf(prefix);
    const all = this.#hosts.map((host) => ({ host: host.name, answer: this.#explain(host, request, root) }));
    const answer = chooseAnswer(all, {
      url,
      folder: this.folder,
      isApp: () => (this.#isApp ??= this.#hasOnlyAppPages()),
    });
    if ('unchecked' in answer) return answer;
    if (answer.assumed !== undefined) this.assumed.add(answer.assumed);
    const servedAs =
      this.hasHost && answer.status === 404 && !answer.rule ? this.#findOtherSpelling(request, prefix) : undefined;
    return servedAs === undefined ? answer : { ...answer, hosted: { ...answer.hosted, servedAs } };
  }

  #hasOnlyAppPages(): boolean {
    for (const { path } of this.listing.walk()) if (path.endsWith('.html') && !APP_PAGES.test(path)) return false;
    return true;
  }

  /** For a 404: the URL at which the host serves the same page, with or without a slash or `.html`. */
  #findOtherSpelling({ path }: HostRequest, prefix: string): string | undefined {
    const stem = path.slice(this.#rootOf(prefix).length).replace(/\/$|\.html$/, '');
    return this.urlOf(`${stem}.html`, prefix) ?? this.urlOf(`${stem}/index.html`, prefix);
  }

  /** One host's answer, with how it came about. */
  #explain(host: Host, request: HostRequest, root: string): Explained {
    const answer = this.#ask(host, request, root);
    if ('unchecked' in answer) return answer;
    const { rule, file, headers = [] } = answer;
    const hosted: Hosted = {};
    if (rule !== undefined) hosted.rule = rule;
    if (this.detection.isUnknown && file?.endsWith('.html') && !/\/$|\.html$/.test(request.path))
      hosted.addsHtml = true;
    for (const line of headers)
      if (INDEXING_HEADERS.includes(line.name)) (hosted.headerRules ??= {})[line.name] = line.rule;
    // If an invented URL beside it gets the same file, the rule is a catch-all, and the file is not this URL's page.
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
    return isUsersRule(answer.rule) ? answer : this.#askUnder(host, { ...request, path: `${path}/` }, root);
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
}

/**
 * Whether a host's rules leave out `root`, the path at which the folder is published. That is so when the folder is
 * deployed by itself, behind a proxy that strips the path. A rule that mentions `root` shows that it is not.
 */
function hasRelativeRules({ sources = [], config }: Host, root: string): boolean {
  const isOwnDeploy = config?.namesFolder ?? true;
  return root !== '/' && isOwnDeploy && sources.length > 0 && !sources.some((source) => `${source}/`.includes(root));
}
