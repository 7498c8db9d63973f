import type { Layout } from '../../model/generate-layout.js';
import type { GenerateOptions } from '../../model/generate-options.js';
import type { CheckOptions } from '../../model/options.js';
import type { RecordSite } from '../../records/sites.js';

/** All that preparing a record depends on, as plain data that a worker can be sent. */
export interface PrepareSettings extends Pick<
  GenerateOptions,
  'columns' | 'dateOrder' | 'publication' | 'imageLicense' | 'youtubeLocation' | 'lang' | 'maxExamples'
> {
  now: number;
  layout: Layout;
  checks: CheckOptions;
  sites: RecordSite[];
  /** The origins at which the user said the site is, which may therefore be private. */
  namedOrigins: string[];
  /** Each language is a site of its own. */
  byLanguage: boolean;
  /** The user cannot edit the records, so a bad optional value is dropped with a warning. */
  lenient: boolean;
}
