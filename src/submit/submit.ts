import { type ComparedUrl, compareUrls } from '../changes/compare.js';
import { withPrevious } from '../changes/previous.js';
import { previousSettings } from '../changes/settings.js';
import { UsageError } from '../model/errors.js';
import type { Submission } from '../model/submission.js';
import type { AuditOptions, IndexNowOptions } from '../options/types.js';
import { createContact } from '../site/targets.js';
import { withSitemaps } from '../sitemaps/read-set.js';
import type { UrlStore } from '../store/url-store.js';
import { Batcher } from './batcher.js';

export interface SubmitOptions extends AuditOptions, IndexNowOptions {
  /** Say what would be sent, and send nothing. */
  dryRun?: boolean;
}

/** Tells IndexNow which URLs were added, modified or removed since `against`. */
export async function submit(targets: string | readonly string[], options: SubmitOptions): Promise<Submission> {
  const { against, all = false } = options;
  if (against === undefined && !all) {
    throw new UsageError('Name the previous sitemaps with --against, so that only changes are sent, or add --all.');
  }
  const batcher = new Batcher(options);
  const contact = createContact(targets, { offline: false });
  const settings = previousSettings(contact, options);
  return withSitemaps({ contact, settings: settings.sitemaps }, async ({ store }, checks) => {
    const [trouble] = checks.coverage.obstacles;
    if (trouble !== undefined || store.size === 0) {
      throw new UsageError(`Nothing was sent. ${trouble ?? 'The sitemaps list no URL.'}`);
    }
    if (all || against === undefined) return batcher.send(everyUrl(store));
    return withPrevious({ contact, settings, checks }, against, (previous) => {
      if (previous.state === 'unread') throw new UsageError(`Nothing was sent. ${previous.reason}`);
      return batcher.send(previous.state === 'absent' ? everyUrl(store) : compareUrls([previous.store], store));
    });
  });
}

function* everyUrl(store: UrlStore): Generator<ComparedUrl> {
  for (const listing of store.listings()) if (listing.id === listing.first) yield { state: 'added', listing };
}
