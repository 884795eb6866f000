import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Speed belongs in the benchmarks; these limits only catch a hang.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
