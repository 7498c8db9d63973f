import { resolve } from 'node:path';
import type { Contact } from './contact.js';
import { FolderSite } from './folder-site.js';
import type { AccessSettings } from './settings.js';

/** The folders of a run, each opened once. */
export class FolderSites {
  /** In the order in which they were first needed. */
  readonly opened: FolderSite[] = [];
  readonly #opening = new Map<string, Promise<FolderSite>>();

  /** Without `asHosted`, each answers as a plain static host, and no host's files are read. */
  constructor(
    private readonly options: Pick<AccessSettings, 'hostingOf' | 'askLiveSite' | 'trailingSlash'>,
    private readonly asHosted: boolean,
    private readonly projects?: Contact['projects'],
  ) {}

  /** `url` is one of the site's, where that is known when the folder is first opened. */
  open(folder: string, url?: string): Promise<FolderSite> {
    const key = resolve(folder);
    let site = this.#opening.get(key);
    if (!site) this.#opening.set(key, (site = this.#open(folder, url)));
    return site;
  }

  /** Lets a site that is already open answer for its folder. */
  use(site: FolderSite): void {
    this.#opening.set(resolve(site.folder), Promise.resolve(site));
  }

  async #open(folder: string, url: string | undefined): Promise<FolderSite> {
    const { trailingSlash } = this.options;
    const hosting = this.options.hostingOf?.(folder);
    const live = hosting ? undefined : await this.options.askLiveSite?.(folder);
    const site = this.asHosted
      ? await FolderSite.open(folder, { hosting, url, live, trailingSlash, cwd: this.projects?.get(resolve(folder)) })
      : FolderSite.plain(folder, { trailingSlash });
    this.opened.push(site);
    return site;
  }
}
