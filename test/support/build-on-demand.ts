// src/ loads its workers and the HTML report's script from dist/. This builds dist/ when a test gets that far.
import { vi } from 'vitest';
import { built } from './fresh-build.js';

vi.mock('../../src/model/package-path.js', async (importOriginal) => {
  const { packagePath } = await importOriginal();
  return { packagePath: (path) => (path.startsWith('dist/') ? built(path) : packagePath(path)) };
});
