import type { Listing } from '../../model/listing.js';

const CODE_HOST = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com)$/;
/** The folders in which a code host keeps its own pages, and which no owner can have as a name. */
const HOSTS_OWN =
  /^(?:about|collections|customer-stories|enterprise|explore|features|help|marketplace|orgs|product|readme|resources|security|solutions|sponsors|topics|trending)$/;
/** What a code host does serve under a repository's address. */
const REPOSITORY_PAGE = /^(?:-|blob|commits?|discussions|issues|pulls?|releases|wiki)$/;

export function isCodeHost(hostname: string): boolean {
  return CODE_HOST.test(hostname);
}

/**
 * The repository under whose address a generator has put all the pages of a site. A sitemap of the code host itself
 * lists many repositories, the host's own pages, or the wiki and the issues of one.
 */
export function findRepository(
  listings: Iterable<Listing>,
  origin: string,
): { owner: string; name: string } | undefined {
  let repository: { owner: string; name: string } | undefined;
  let [served, invented] = [0, 0];
  for (const listing of listings) {
    if (listing.origin !== origin) continue;
    const [, owner = '', name = '', page = ''] = listing.href.slice(origin.length).split('/');
    repository ??= { owner, name };
    if (name === '' || owner !== repository.owner || name !== repository.name || HOSTS_OWN.test(owner))
      return undefined;
    if (REPOSITORY_PAGE.test(page)) served++;
    else if (page !== '') invented++;
  }
  return served > invented ? undefined : repository;
}
