import { Levels } from '../checks/levels.js';
import type { AuditOptions } from '../model/options.js';
import { type Contact, Web } from '../site/web.js';
import { clockOf } from './clock.js';
import { checksOf } from './custom-checks.js';
import { CoverageLog } from './findings/coverage-log.js';
import { FindingLog } from './findings/finding-log.js';
import { RobotsCache } from './robots-cache.js';
import { UrlStore } from './store/url-store.js';
import { Templates } from './templates.js';

/** What the stages of one run share. */
export interface Run {
  options: AuditOptions;
  contact: Contact;
  now: number;
  web: Web;
  robots: RobotsCache;
  levels: Levels;
  templates: Templates;
  store: UrlStore;
  findings: FindingLog;
  coverage: CoverageLog;
}

export function openRun(options: AuditOptions, contact: Contact): Run {
  const now = clockOf(options);
  const levels = new Levels(checksOf(options), options);
  const templates = new Templates();
  const web = new Web(options, contact);
  return {
    options,
    contact,
    now,
    web,
    robots: new RobotsCache(web, options.staging ?? false),
    levels,
    templates,
    store: new UrlStore(templates),
    findings: new FindingLog(levels, templates, options),
    coverage: new CoverageLog(levels),
  };
}

export async function closeRun({ store, web }: Run): Promise<void> {
  store.close();
  await web.close();
}

export async function withRun<T>(options: AuditOptions, contact: Contact, body: (run: Run) => Promise<T>): Promise<T> {
  const run = openRun(options, contact);
  try {
    return await body(run);
  } finally {
    await closeRun(run);
  }
}
