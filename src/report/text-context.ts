import type { ChalkInstance } from 'chalk';
import type { Result } from '../model/result.js';
import type { CauseWording } from './causes.js';

/** What each part of the text report is drawn from. */
export interface Context {
  result: Result;
  paint: ChalkInstance;
  columns: number;
  causes: CauseWording;
  verbose: boolean;
  /** How many examples a finding shows. */
  examples: number;
}
