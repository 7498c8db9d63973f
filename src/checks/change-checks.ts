import type { CheckInfo } from './check.js';

export const changeChecks: readonly CheckInfo[] = [];
