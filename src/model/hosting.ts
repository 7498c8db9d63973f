export const HOSTINGS = [
  'static',
  'github-pages',
  'netlify',
  'cloudflare',
  'vercel',
  'firebase',
  'azure',
  'gitlab-pages',
  'apache',
  'nginx',
  'iis',
] as const;
export type Hosting = (typeof HOSTINGS)[number];

/** What a run learned of the host on which redirects would be set up. */
export interface ServingHost {
  /** The one that was named, or all that the signs point to. */
  hostings: Hosting[];
  /** For built folders: how many redirects count towards the host's limit already. */
  redirects?: number;
  /** For built folders: directories of many old URLs, as in `/blog/`, in which no file lies and no other rule acts. */
  vacated?: string[];
}

/** How a folder's host came to its answer for one URL. Rules are named by file and line, as in `dist/_redirects:3`. */
export interface Hosted {
  /** The rule that redirected, rewrote or refused the URL, or the habit of the host that did. */
  rule?: string;
  /** By the header's name, the rules that set it. Only for headers that bear on indexing. */
  headerRules?: Record<string, string>;
  /** The file is not the URL's own: an invented URL beside it gets the same. */
  fallback?: true;
  /** For a 404: where the host serves the file that the URL seems to mean. */
  servedAs?: string;
  /** What each host would do, where the folder's files fit several and these differ. */
  answers?: { host: string; answer: string }[];
  /** The hosts differ only in whether their redirect is permanent. */
  differInPermanence?: true;
  /** They all serve the same file, with other headers. */
  differInHeaders?: true;
  /** This answer is sound, and that of another host that fits may not be. */
  undecided?: true;
  /** The file was found by adding `.html`, and nothing shows that the host does so. */
  addsHtml?: true;
}

/** Worded to follow "To judge the pages, ". */
export const WAY_PAST_UNREAD_RULES =
  'audit their server with --start, or add --hosting static if those rules do not apply';

/** How to settle a disagreement between these hosts, worded to follow "To judge the pages, ". */
export function adviseOnChoosing(hostings: readonly Hosting[]): string {
  const distinct = [...new Set(hostings)];
  if (distinct.length === 1) return "audit with a copy of the host's config that has only this site";
  return `name the host: ${distinct.map((hosting) => `--hosting ${hosting}`).join(' or ')}`;
}

/** Whether a `rule` is a line that the user wrote, and no habit of the host. */
export function isUsersRule(rule: string | undefined): boolean {
  return /^[^,]*\S:\d+(,|$)/.test(rule ?? '');
}

export function isPermanent(status: number): boolean {
  return status === 301 || status === 308;
}
