import type { Placement } from '../catalog/placement.js';
import type { Levels } from '../findings/levels.js';
import type { GenerateOptions } from '../options/types.js';
import type { RecordTotals } from './collect.js';
import type { GenerateFindings } from './findings.js';
import type { RowStore } from './plan/row-store.js';
import type { GenerateSettings } from './settings.js';
import type { PageDates } from './sources/page-dates.js';
import type { Remarks } from './sources/source.js';
import type { SuiteLocation } from './suite-location.js';

/** What is known once every record has been read and placed. The later stages only add remarks, dates and alternates. */
export interface GenerateState extends GenerateSettings, RecordTotals {
  options: GenerateOptions;
  store: RowStore;
  placement: Placement;
  findings: GenerateFindings;
  /** For the checks that look at the suite as a whole. */
  levels: Levels;
  remarks: Remarks;
  locations: SuiteLocation[];
  pageDates: PageDates | undefined;
  /** What every XML file starts with. */
  prolog: string;
  /** The size of the largest file to write: the protocol's limit, or the host's if that is lower. */
  maxBytes: number;
}
