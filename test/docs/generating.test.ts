import { test } from 'vitest';
import { HAS_SHELL } from '../support/system.js';
import { guide } from './guide.js';

test.runIf(HAS_SHELL)('docs/generating.md can be followed from an empty folder', { timeout: 120_000 }, () =>
  guide('docs/generating.md').finish(),
);
