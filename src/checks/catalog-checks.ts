import type { CheckInfo } from './check.js';

export const catalogChecks: readonly CheckInfo[] = [];
