import { test } from 'vitest';
import { guide, hasShell } from './guide.js';

test.runIf(hasShell)('docs/generating.md can be followed from an empty folder', { timeout: 120_000 }, () =>
  guide('docs/generating.md').finish(),
);
