import type { Example } from '../model/finding.js';
import type { Result } from '../model/result.js';
import type { SettingFix } from '../model/setting.js';
import { findCheck } from './findings.js';
import type { FoldedFinding } from './root-causes.js';

/** What these find comes from a page's own text or front matter. A fault of the XML or the URL's form does not. */
const MENDED_IN_PAGE = /^(?:page|hreflang|lastmod|image|video|news|media)\//;

/** An example, and where a pull request should show it. */
export interface Annotation {
  example: Example;
  /** A file that people edit, in place of the example's sitemap. */
  place?: { file: string; line?: number; column?: number };
  /** Set when the place is that of a setting. The example then stands for all that the setting explains. */
  setting?: SettingFix;
}

/** One for each setting that is in a file, and one for each other example. There is always at least one. */
export function listAnnotations(result: Result, folded: FoldedFinding): Annotation[] {
  const { finding, roots, settingOf } = folded;
  const unshown = roots.filter(({ setting }) => setting && !finding.examples.some((one) => settingOf(one) === setting));
  const all = [...finding.examples, ...unshown.map(({ cause }) => cause.example)].map((example) =>
    locate(result, finding.check, example, settingOf(example)),
  );
  const distinct = all.filter(({ setting }, at) => !setting || all.findIndex((one) => one.setting === setting) === at);
  return distinct.length > 0 ? distinct : [{ example: { message: findCheck(result, finding).title } }];
}

function locate(result: Result, check: string, example: Example, setting: SettingFix | undefined): Annotation {
  const { url, sitemap, line, column } = example;
  const page = MENDED_IN_PAGE.test(check) ? sourceOf(result, url) : undefined;
  // Whether a page is to be hidden is decided in its own source, and often it is only a forgotten draft.
  if (setting?.file !== undefined && (setting.cause !== 'hidden-pages' || page === undefined))
    return { example, place: { file: setting.file, line: setting.line }, setting };
  const original = sourceOf(result, sitemap);
  if (page !== undefined && (original === undefined || check.startsWith('page/')))
    return { example, place: { file: page } };
  return original === undefined ? { example } : { example, place: { file: original, line, column } };
}

function sourceOf({ sources = {} }: Result, key: string | undefined): string | undefined {
  return key !== undefined && Object.hasOwn(sources, key) ? sources[key] : undefined;
}
