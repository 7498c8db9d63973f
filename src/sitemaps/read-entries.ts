import { CheckRunner } from '../findings/check-runner.js';
import type { Entry } from '../model/entry.js';
import { UsageError } from '../model/errors.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { optionsFor } from '../options/taken.js';
import type { AuditOptions } from '../options/types.js';
import { describeLoss } from '../parse/omitted.js';
import { Locator } from '../parse/position.js';
import { readUnvalidated } from '../parse/read-batch.js';
import { ShapesByRoot } from '../parse/xml/shapes.js';
import { openSiteAccess } from '../site/access.js';
import { createContact } from '../site/targets.js';
import { Traversal } from './discovery/traversal.js';
import { readMentions } from './reading/examiner.js';
import { sitemapSettings } from './settings.js';

/** An oversized sitemap is read whole here, since splitting it is a reason to read it. */
const MAX_BYTES = 1024 ** 3;

export interface StreamOptions extends AuditOptions {
  /** Read only files and folders. */
  offline?: boolean;
  /** Is given what each XML file has before its root element. */
  onProlog?: (text: string) => void;
}

export interface PlacedEntry {
  entry: Entry;
  file: Pick<SitemapFile, 'location' | 'url' | 'archive'>;
  line: number;
  column: number;
}

/**
 * Streams the page entries of any targets, valid or not, and twins once. If something could not be read, it throws
 * after giving all the rest, so that a part is never taken for the whole.
 */
export async function* streamEntries(
  targets: string | readonly string[],
  options: StreamOptions = {},
): AsyncGenerator<PlacedEntry> {
  const settings = sitemapSettings(optionsFor('urls', options));
  const access = openSiteAccess(createContact(targets, { offline: options.offline ?? false }), settings.access);
  const checks = CheckRunner.silent();
  try {
    const traversal = new Traversal(access, checks, settings, MAX_BYTES);
    const shapes = new ShapesByRoot();
    await traversal.startAtTargets();
    while (traversal.hasNext && !options.signal?.aborted) {
      for await (const { sitemap, batches, isLast } of traversal.nextRound()) {
        const { file } = sitemap;
        for (const batch of file.twinOf ? [] : batches) {
          const content = await readUnvalidated(batch, shapes);
          const { text, entries } = content;
          if (batch.first && batch.head.kind !== 'text') options.onProlog?.(text.slice(0, batch.head.rootStart));
          const locator = new Locator(text, batch.start);
          sitemap.unread ??= describeLoss(content, locator);
          if (file.kind === 'index') {
            for (const mention of readMentions(entries, file.location, locator)) traversal.follow(sitemap, mention);
          } else {
            for (const entry of entries) yield { entry, file, ...locator.locate((entry.loc ?? entry.element).start) };
          }
        }
        if (isLast) traversal.finish(sitemap);
      }
    }
    options.signal?.throwIfAborted();
    const { obstacles, unreadSitemaps } = checks.coverage;
    const problems = [
      ...obstacles,
      ...unreadSitemaps.map(({ location, reason }) => `${location} was not read in full: ${reason}.`),
    ];
    if (problems.length > 0) throw new UsageError(problems.slice(0, 10).join('\n'));
  } finally {
    await access.web.close();
  }
}
