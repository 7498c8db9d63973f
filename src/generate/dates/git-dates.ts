import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { findAddress } from '../../catalog/page.js';
import type { Sites } from '../../catalog/sites.js';
import { DAY } from '../../model/dates.js';
import { UsageError } from '../../model/errors.js';
import { memoize } from '../../model/memoize.js';
import { counted, quote } from '../../model/wording.js';
import type { Item, RecordBatch } from '../../records/batch.js';
import { formatTime, isZeroDate } from '../../records/dates.js';
import type { Fields } from '../../records/field-names.js';
import { readText } from '../../records/values.js';
import { isFile } from '../../sitemaps/discovery/folder-files.js';
import { sourceFinder } from '../../sitemaps/source-files.js';
import type { PageDates } from '../sources/page-dates.js';
import { reviseRecords } from '../sources/revise.js';
import type { SourceContext } from '../sources/source.js';
import { type FileDate, type Gap, GitHistory } from './git-history.js';

interface GitContext extends Pick<SourceContext, 'options' | 'now' | 'remarks'> {
  sites: Sites;
  pageDates?: PageDates;
}

const PROBLEMS = {
  missing: 'is not a file. Sources count from the working directory',
  uncommitted: 'has not been committed',
  future: 'has a commit that is dated in the future',
};

const REMEDIES: Record<Gap, string> = {
  shallow:
    'Run "git fetch --unshallow" first, or check out the whole history: fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab.',
  treeless:
    'Run "git fetch --refetch --filter=blob:none" first, or clone with --filter=blob:none in place of --filter=tree:0.',
};

/** Gives each record without a `lastmod` the time of the last commit to its source files. */
export async function* addGitDates(
  batches: AsyncIterable<RecordBatch>,
  context: GitContext,
): AsyncGenerator<RecordBatch> {
  const dater = new GitDater(context);
  try {
    yield* reviseRecords(batches, context.options, (fields, item) => dater.date(fields, item));
    dater.finish();
  } finally {
    dater.close();
  }
}

class GitDater {
  /** By root. A submodule is a repository of its own. */
  readonly #histories = new Map<string, GitHistory>();
  readonly #findSource: ReturnType<typeof sourceFinder>;
  readonly #counts = { withSource: 0, withoutSource: 0 };
  #firstWithoutSource: string | undefined;
  /** The pages that get no date for each kind of clone, and the first repository of that kind. */
  readonly #gaps = new Map<Gap, { root: string; pages: number }>();

  /** The top of the repository that holds a folder, or empty. */
  readonly #rootOf: (folder: string) => string = memoize((folder) => {
    if (existsSync(join(folder, '.git'))) return folder;
    return dirname(folder) === folder ? '' : this.#rootOf(dirname(folder));
  });

  constructor(private readonly context: GitContext) {
    this.#findSource = sourceFinder(context.options.sources ?? {});
  }

  async date(fields: Fields, { file, line, isFallback, passedOver, remark }: Item): Promise<Item> {
    const { sites, pageDates, now } = this.context;
    const item: Item = { file, line, isFallback, passedOver, remark, fields };
    const address = findAddress(fields, sites);
    const isStated = fields.lastmod !== undefined && !isZeroDate(fields.lastmod);
    if (!address || (isStated && !pageDates?.isGuess(address.href))) return item;
    const sources = readSources(fields.source ?? this.#findSource(address) ?? []);
    if (sources.length === 0) {
      this.#counts.withoutSource++;
      this.#firstWithoutSource ??= address.href;
      return item;
    }
    this.#counts.withSource++;

    let newest = 0;
    let gap: Gap | undefined;
    for (const source of sources) {
      const date = await this.#dateOfFile(source);
      if (isGap(date)) gap = date;
      else if (typeof date === 'number' && date <= now + DAY) newest = Math.max(newest, date);
      else {
        const message = `source ${quote(source)} ${PROBLEMS[typeof date === 'number' ? 'future' : date]}, so git gives the page no date`;
        return { ...item, remark: { check: 'record/no-git-date', message } };
      }
    }
    // The commits that a clone lacks are older than those that it has, so one source with a date is enough.
    if (newest === 0) {
      const undated = gap && this.#gaps.get(gap);
      if (undated) undated.pages++;
      return item;
    }
    pageDates?.markDated(address.href);
    return { ...item, fields: { ...fields, lastmod: formatTime(newest) } };
  }

  finish(): void {
    const { withSource, withoutSource } = this.#counts;
    const { remarks, options } = this.context;
    if (withSource === 0 && withoutSource > 0) {
      throw new UsageError(
        options.sources
          ? `--lastmod git found the source file of no page, such as ${this.#firstWithoutSource ?? ''}. Check the patterns of --sources against the files.`
          : `--lastmod git needs to know each page's source file. Give the records a "source", or map paths to files with --sources '/blog/*=content/blog/*.md'.`,
      );
    }
    if (withoutSource > 0)
      remarks.notes.push(
        `git dates no page without a source file: ${counted(withoutSource, 'record')}, such as ${this.#firstWithoutSource ?? ''}.`,
      );
    for (const [gap, { root, pages }] of this.#gaps) {
      if (pages === 0) continue;
      remarks.warnings.push({
        check: 'suite/shallow-clone',
        message: `The repository at ${root} is a ${gap} clone, which does not show when the sources of ${counted(pages, 'page')} last changed. They get no date from git`,
        remedy: REMEDIES[gap],
      });
    }
  }

  close(): void {
    for (const history of this.#histories.values()) history.close();
  }

  async #dateOfFile(source: string): Promise<FileDate | 'missing'> {
    if (!isFile(source)) return 'missing';
    const path = realpathSync.native(source);
    const root = this.#rootOf(dirname(path));
    if (root === '')
      throw new UsageError(
        `${source} is in no git repository. Build from a clone, with its .git, or do without --lastmod.`,
      );
    let history = this.#histories.get(root);
    if (!history) this.#histories.set(root, (history = await GitHistory.open(root)));
    const date = await history.dateOf(relative(root, path).replaceAll(sep, '/'));
    if (isGap(date) && !this.#gaps.has(date)) this.#gaps.set(date, { root, pages: 0 });
    return date;
  }
}

function isGap(date: FileDate | 'missing'): date is Gap {
  return date === 'shallow' || date === 'treeless';
}

/** Only `|` separates, since the name of a file may hold a comma or a space. */
function readSources(value: unknown): string[] {
  return [value].flat().flatMap((item) =>
    readText(item, 'source')
      .split(/\s*\|\s*/)
      .filter(Boolean),
  );
}
