import type { Check } from '../checks/check.js';
import { allChecks, type RunCheckId } from '../checks/registry.js';
import type { PageWith } from '../facts/named.js';
import type { CustomCheck, PageFacts } from '../model/custom-check.js';
import { messageOf, UsageError } from '../model/errors.js';
import type { CheckOptions } from '../options/types.js';
import { entryToRecord } from '../records/from-entry.js';
import { unpackSource } from '../store/page-source.js';

/** Keeps a misspelled built-in id from passing for a custom one. */
type CustomId = string & { readonly custom: true };

export type AnyCheckId = RunCheckId | CustomId;
export type RunnableCheck = Check<AnyCheckId>;

/** The built-in checks and the user's own. */
export function checksOf({ customChecks = [] }: CheckOptions): readonly RunnableCheck[] {
  const checks: RunnableCheck[] = [...allChecks];
  for (const custom of customChecks) {
    if (checks.some(({ id }) => id === custom.id)) {
      throw new UsageError(`There is already a check "${custom.id}". Give the custom one another id.`);
    }
    checks.push(adapt(custom));
  }
  return checks;
}

function adapt(custom: CustomCheck): RunnableCheck {
  const id = custom.id as CustomId;
  const { severity = 'error', title = id, why = '', remedy = '', link, entry: onEntry, page: onPage } = custom;
  const needs = [onEntry ? 'sitemap' : 'pages', ...(onPage ? (['source'] as const) : [])] as const;
  const check: RunnableCheck = { id, severity, title, why, remedy, link, requiredBy: 'house', inProtocol: true, needs };
  if (onEntry) {
    check.entry = (entry, report) => {
      const { loc } = entry;
      if (!entry.isPage || !loc) return;
      guard(id, loc.text, () =>
        onEntry(entryToRecord(entry), (message, details) => report(loc, { message, subject: details?.subject })),
      );
    };
  }
  if (onPage) {
    check.page = (page, report) => {
      guard(id, page.url, () =>
        onPage(toPageFacts(page), (message, details) => report({ message, subject: details?.subject })),
      );
    };
  }
  return check;
}

/** A check that throws or returns before it has judged must not look like one that passed. */
function guard(id: string, url: string, hook: () => unknown): void {
  let returned: unknown;
  try {
    returned = hook();
  } catch (error) {
    throw new UsageError(`The custom check "${id}" failed on ${url}: ${messageOf(error)}`, { cause: error });
  }
  if (returned instanceof Promise) {
    returned.catch(() => undefined);
    throw new UsageError(`The custom check "${id}" is async. Its hooks must report before they return.`);
  }
}

function toPageFacts(page: PageWith<'source'>): PageFacts {
  const { url, status, contentType, title, redirect, noindex, canonicals, alternates, source } = page;
  return {
    url,
    status,
    contentType,
    title,
    redirectsTo: redirect?.to,
    noindex: noindex.length > 0,
    canonicals: canonicals.map(({ href }) => href),
    alternates: alternates.map(({ hreflang, href }) => ({ hreflang, url: href })),
    ...(source !== undefined && unpackSource(source)),
  };
}
