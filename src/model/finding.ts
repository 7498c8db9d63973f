export type Severity = 'error' | 'warning' | 'info';
export type Level = Severity | 'off';
export const LEVELS: readonly Level[] = ['off', 'info', 'warning', 'error'];

/** Gravest first. */
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

export function isGraver(a: Severity, b: Severity): boolean {
  return SEVERITIES.indexOf(a) < SEVERITIES.indexOf(b);
}

/** How an occurrence compares with an earlier run. `unchecked` ones were found then, and not looked for since. */
export type SinceState = 'new' | 'fixed' | 'persisting' | 'unchecked';

/** A clipped piece of one source line. `start` and `length` mark the fault inside `text`. */
export interface Excerpt {
  text: string;
  start: number;
  length: number;
}

/** The fault that another follows from, and whose repair mends both. */
export interface RootCause {
  check: string;
  reason?: string;
}

/** What went wrong, and where. */
export interface Example {
  message: string;
  /** The listed URL, as the sitemap spells it. */
  url?: string;
  /** What tells two faults of one check on one URL apart, such as the alternate or the image. */
  subject?: string;
  /** The kind of fault, free of any one URL's details, worded to follow "4,210 URLs": "redirect to add a slash". */
  reason?: string;
  /** The file's path, or its public URL. */
  sitemap?: string;
  /** From 1. */
  line?: number;
  /** From 1, in UTF-16 code units. */
  column?: number;
  excerpt?: Excerpt;
  /** What to do about this fault, where the check's usual remedy would not fit it. */
  remedy?: string;
  /** Set for a side effect, such as an alternate to a listed page that is itself broken. */
  causedBy?: RootCause;
  /** With `since` or `history`. */
  since?: SinceState;
  /** The clock of the first run that found it, in ISO form. */
  firstSeen?: string;
}

/** One occurrence of a fault. */
export interface Occurrence extends Example {
  check: string;
  severity: Severity;
  /** What was found, where another value would make it another fault: the canonical named, the redirect's end. */
  value?: string;
  /** The hreflang code concerned, else the listed URL's own. */
  locale?: string;
  /** The fault is the page's, and its check judges sitemaps too. */
  onPage?: true;
  /** It was found after the page's scripts had run, and may not show without them. */
  rendered?: true;
  /** The one of `notFoundPhrases` by which it was found. */
  phrase?: string;
}

/** The occurrences of a finding that share a reason and a URL template. */
export interface Cause {
  reason?: string;
  /** Set when they are side effects. */
  causedBy?: RootCause;
  /** Absent for faults of a whole file. `Result.templates` says how many URLs it covers. */
  template?: string;
  count: number;
  /** How many URLs those occurrences fall on. */
  urls: number;
  example: Example;
  /** With Search Console's Performance export: the clicks on those URLs. */
  clicks?: number;
}

/** The share of all listed URLs that has a fault, estimated from a sample, with its 95% interval. From 0 to 1. */
export interface Estimate {
  share: number;
  low: number;
  high: number;
}

/** The occurrences of a finding that share a reason, in all templates together. */
export interface SiteWideCause extends Omit<Cause, 'template'> {
  estimate?: Estimate;
}

/** Tells the site-wide causes of one finding apart. */
export function reasonKey({ reason = '', causedBy }: Pick<Cause, 'reason' | 'causedBy'>): string {
  return causedBy ? `${reason}\t${causedBy.check}\t${causedBy.reason ?? ''}` : reason;
}

/** Every occurrence of one check at one severity. `count` is exact; the lists are bounded, largest first. */
export interface Finding {
  check: string;
  severity: Severity;
  count: number;
  /** How many URLs the occurrences fall on. */
  urls: number;
  examples: Example[];
  causes: Cause[];
  reasons: SiteWideCause[];
  sitemaps: { sitemap: string; count: number }[];
  locales: { locale: string; count: number }[];
  estimate?: Estimate;
  /** With Search Console's Performance export: the clicks on its URLs. */
  clicks?: number;
  /** With `since` or `history`. The two add up to `count`. */
  since?: { new: number; persisting: number };
  /** The clock of the run that found the oldest of its occurrences, in ISO form. */
  firstSeen?: string;
}

/** Gravest first, then most frequent. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count || (a.check < b.check ? -1 : 1)
  );
}

/** Most clicks first where those are known, then most frequent. */
export function compareCauses(a: Pick<Cause, 'clicks' | 'count'>, b: Pick<Cause, 'clicks' | 'count'>): number {
  return (b.clicks ?? 0) - (a.clicks ?? 0) || b.count - a.count;
}
