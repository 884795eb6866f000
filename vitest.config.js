import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const source = (file) => fileURLToPath(new URL(`src/${file}`, import.meta.url));
const longTests = process.env.CASSIUS_LONG_TESTS === '1' ? [] : ['**/*.long.test.ts'];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^cassius$/, replacement: source('index.ts') },
      { find: /^cassius\/hdl$/, replacement: source('hdl.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts', 'examples/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...longTests],
    maxWorkers: '100%',
    // Speed belongs in the benchmarks; these limits only catch a hang.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
