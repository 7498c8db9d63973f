import type { CheckInfo } from './check.js';

export const pageChecks: readonly CheckInfo[] = [];
