import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/fresh-build.ts',
    setupFiles: 'test/support/build-on-demand.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
