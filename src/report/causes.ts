import { allChecks } from '../checks/registry.js';
import { sum } from '../model/counter.js';
import { type Cause, type Finding, reasonKey, type SiteWideCause } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { counted, formatNumber } from '../model/wording.js';
import { predicateOf } from './predicate.js';

const SECTIONS_NAMED = 3;

/** Puts the causes of one result into words. */
export class CauseWording {
  /** The origin of the run's URLs, when they all have the same. */
  readonly origin: string | undefined;
  readonly #templates: Map<string, Result['templates'][number]>;
  /** Templates that other templates lie below. */
  readonly #parents = new Set<string>();

  constructor(private readonly result: Result) {
    this.#templates = new Map(result.templates.map((entry) => [entry.template, entry]));
    const origins = new Set<string>();
    for (const template of this.#templates.keys()) {
      const parts = template.split('/').slice(0, -1);
      origins.add(parts.slice(0, 3).join('/'));
      for (let end = 3; end < parts.length; end++) this.#parents.add(`${parts.slice(0, end).join('/')}/*`);
    }
    this.origin = origins.size === 1 ? [...origins][0] : undefined;
  }

  /**
   * A sentence for each kind of fault, where that says more than the finding's own count does: "all 4,210 URLs under
   * /fr/produits/* redirect to add a slash".
   */
  of(finding: Finding): string[] {
    const { reasons } = finding;
    return reasons
      .filter(
        (cause) => cause.urls > 0 && (listSections(finding, cause).length > 0 || (reasons.length > 1 && cause.reason)),
      )
      .map((cause) => [this.headline(finding, cause), this.spread(finding, cause)].filter(Boolean).join(': '));
  }

  /** "305 of 3,000 URLs answer 404". It names the section when there is only one. */
  headline(finding: Finding, cause: SiteWideCause): string {
    const { urls, count, clicks } = cause;
    const details = [count > urls && `${formatNumber(count)} times`, clicks && counted(clicks, 'click')].filter(
      Boolean,
    );
    const words = `${this.#subject(finding, cause)} ${predicateOf(cause.reason, urls)}`;
    return details.length > 0 ? `${words} (${details.join(', ')})` : words;
  }

  /** "all 120 under /fr/p/*, 80 under /de/p/*, 105 elsewhere". Nothing when the headline has the place. */
  spread(finding: Finding, cause: SiteWideCause): string | undefined {
    const sections = listSections(finding, cause).slice(0, SECTIONS_NAMED);
    if (sections.length === 0 || findOnlyTemplate(finding, cause) !== undefined) return undefined;
    const parts = sections.map(({ template, urls }) => {
      const isAll = urls > 2 && this.#known(finding, template)?.urls === urls;
      return `${isAll ? 'all ' : ''}${formatNumber(urls)} ${this.#place(finding, template)}`;
    });
    const rest = cause.urls - sum(sections, ({ urls }) => urls);
    if (rest * 2 > cause.urls) return `spread over many sections, with ${parts[0] ?? ''}`;
    return [...parts, ...(rest > 0 ? [`${formatNumber(rest)} elsewhere`] : [])].join(', ');
  }

  /** The part of the listed URLs that has the fault, from 0 to 1. Undefined when that is unknown or means nothing. */
  shareOf(finding: Finding, cause?: SiteWideCause): number | undefined {
    const isWhole = !cause || cause.count === finding.count;
    const { urls, estimate } = isWhole ? finding : cause;
    if (estimate) return estimate.share;
    const population = findPopulation(finding);
    // A count from a sample is no share of all that is listed.
    if (population === 'unlisted' || (population === 'fetched' && this.result.pages?.sample)) return undefined;
    const listed = this.result.totals[population === 'entries' ? 'entries' : 'urls'];
    return urls === 0 || urls > listed ? undefined : urls / listed;
  }

  /** Takes `origin` off the URLs in a text. */
  shorten(text: string): string {
    return this.origin ? text.replaceAll(`${this.origin}/`, '/') : text;
  }

  #known(finding: Finding, template: string): Result['templates'][number] | undefined {
    return findPopulation(finding) === 'unlisted' ? undefined : this.#templates.get(template);
  }

  #place(finding: Finding, template: string): string {
    const under = this.#known(finding, template) && this.#parents.has(template) ? 'directly under' : 'under';
    return `${under} ${this.shorten(template)}`;
  }

  #subject(finding: Finding, cause: SiteWideCause): string {
    const { urls } = cause;
    const population = findPopulation(finding);
    const template = findOnlyTemplate(finding, cause);
    if (template === undefined) {
      const { pagesChecked, pagesUnchecked } = this.result.coverage;
      const isOfSome = population === 'fetched' && pagesChecked > 0 && pagesUnchecked > 0;
      const isAll = population !== 'unlisted' && urls > 2 && urls === this.result.totals.urls;
      return `${isAll ? 'all ' : ''}${counted(urls, isOfSome ? 'checked URL' : 'URL')}`;
    }
    const known = this.#known(finding, template);
    const isWholeSite = known && this.#templates.size === 1 && this.shorten(template) === '/*';
    const place = isWholeSite ? '' : ` ${this.#place(finding, template)}`;
    const seen = population === 'fetched' ? (known?.checked ?? known?.urls) : known?.urls;
    if (!known || !seen || urls > seen) return `${counted(urls, 'URL')}${place}`;
    const noun = seen < known.urls ? 'checked URL' : 'URL';
    const listed = seen < known.urls ? ` (of ${formatNumber(known.urls)} listed)` : '';
    if (urls < seen) return `${formatNumber(urls)} of ${counted(seen, noun)}${place}${listed}`;
    const all = urls === 1 ? `the only ${noun}` : urls === 2 ? `both ${noun}s` : `all ${counted(urls, noun)}`;
    return `${all}${place}${listed}`;
  }
}

/** The largest templates that a site-wide cause falls in. */
function listSections({ causes }: Finding, whole: SiteWideCause): (Cause & { template: string })[] {
  return causes.filter(
    (cause): cause is Cause & { template: string } =>
      cause.template !== undefined && reasonKey(cause) === reasonKey(whole),
  );
}

function findOnlyTemplate(finding: Finding, whole: SiteWideCause): string | undefined {
  return listSections(finding, whole).find(({ count }) => count === whole.count)?.template;
}

/** The set of URLs that a finding's count is a share of. For `unlisted` URLs the run knows no total. */
function findPopulation({ check: id, estimate }: Finding): 'entries' | 'listed' | 'fetched' | 'unlisted' {
  if (estimate) return 'fetched';
  const check = allChecks.find((one) => one.id === id);
  if (!check || check.shareOf) return check?.shareOf ?? 'listed';
  if (check.page && !check.entry) return 'fetched';
  return (check.site ?? check.file ?? check.unlisted) && !check.listing ? 'unlisted' : 'listed';
}

/** How a finding spreads over files or locales: "fr (120), de (4)". Nothing when it is all in one. */
function describeSpread(parts: readonly string[], limit: number): string | undefined {
  if (parts.length < 2) return undefined;
  return `${parts.slice(0, limit).join(', ')}${parts.length > limit ? ' and others' : ''}`;
}

export function describeFiles({ sitemaps }: Finding, limit: number): string | undefined {
  const parts = sitemaps.map(({ sitemap, count }) => `${sitemap} (${formatNumber(count)})`);
  return describeSpread(parts, limit);
}

export function describeLocales({ locales }: Finding, limit: number): string | undefined {
  const parts = locales.map(({ locale, count }) => `${locale} (${formatNumber(count)})`);
  return describeSpread(parts, limit);
}
