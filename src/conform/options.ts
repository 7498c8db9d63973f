import type { AuditOptions, RunChoice, SuiteOptions } from '../options/types.js';

/** A config that serves `generate` too also says how the suite is meant to be written. */
export type ConformOptions = AuditOptions & RunChoice & SuiteOptions;
