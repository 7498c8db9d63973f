import { describeHiddenHome, HIDDEN_HOME } from '../checks/page/noindex.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { RootCause } from '../model/finding.js';
import { LIMITS } from '../model/limits.js';
import { isLive, isPage, type Page } from '../model/page.js';
import { localePrefixOf } from '../model/template.js';
import type { SiteAccess } from '../site/access.js';
import { UNKNOWN_ORIGIN } from '../sitemaps/discovery/hosted.js';
import type { PlannedSite } from '../sitemaps/discovery/plan.js';
import { createPageReader } from './page-reader.js';
import { requestIfAllowed } from './request.js';
import type { PageChoice, PageSettings } from './settings.js';

/** For a site without a sitemap: reports a noindex on its home page, since a sitemap would not help such a site. */
export async function reportHiddenHome(
  site: PlannedSite,
  access: SiteAccess,
  { levels, findings, now }: CheckRunner,
  { sample, shard, scope, signal }: PageSettings & PageChoice,
): Promise<RootCause | undefined> {
  const { baseUrl } = site;
  const isChosen = sample !== 0 && (shard?.index ?? 1) === 1 && (!baseUrl || scope?.isChosen(baseUrl) !== false);
  if (!isChosen || signal?.aborted || !levels.severityOf(HIDDEN_HOME.check, baseUrl)) return undefined;
  const page = await readHome(site, access, now);
  const noindex = page?.noindex.filter(({ carrier }) => !access.staging || carrier !== 'header') ?? [];
  if (!page || !isLive(page) || noindex.length === 0) return undefined;
  const place = baseUrl ? { url: page.url } : { sitemap: page.file };
  findings.reporter(HIDDEN_HOME.check)({ ...place, ...describeHiddenHome({ ...page, noindex }) });
  return HIDDEN_HOME;
}

async function readHome({ baseUrl, host }: PlannedSite, access: SiteAccess, now: number): Promise<Page | undefined> {
  const home = baseUrl ?? `${UNKNOWN_ORIGIN}/`;
  const read = createPageReader({ now, routes: access.web.routes });
  const visit = async (url: string): Promise<Page | undefined> => {
    const served = baseUrl
      ? await requestIfAllowed(access, url, { maxBytes: LIMITS.pageBytes })
      : host?.get(url, home, LIMITS.pageBytes);
    const page = served && !('code' in served) ? read({ served }) : undefined;
    return isPage(page) ? page : undefined;
  };
  const page = await visit(home);
  const to = page?.redirect?.to;
  if (!to?.startsWith(home)) return page;
  // A site in several languages starts in one of them. Anything else, such as a login page, is rightly noindex.
  const path = to.slice(home.length - 1).replace(/\/$/, '');
  return localePrefixOf(path) === path ? visit(to) : undefined;
}
