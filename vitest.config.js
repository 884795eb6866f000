import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const source = (file) => fileURLToPath(new URL(`src/${file}`, import.meta.url));
/** CASSIUS_LONG_TESTS=1 adds the first of these, and 2 both. */
const SLOWER = ['**/*.long.test.ts', '**/*.longest.test.ts'];
const excluded = [...configDefaults.exclude, ...SLOWER.slice(Number(process.env.CASSIUS_LONG_TESTS ?? 0))];
const project = (name, test) => ({ extends: true, test: { name, ...test } });

const ALL = ['test/**/*.test.ts', 'examples/**/*.test.ts'];
const MOCKING = ['test/app/cli/synth.test.ts', 'test/app/cli/bitstream.longest.test.ts'];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^cassius$/, replacement: source('index.ts') },
      { find: /^cassius\/hdl$/, replacement: source('hdl.ts') },
    ],
  },
  test: {
    // Loading the sources afresh for each file would take a quarter of the run, so only those that mock a module do.
    projects: [
      project('shared', { include: ALL, exclude: [...excluded, ...MOCKING], isolate: false }),
      project('isolated', { include: MOCKING, exclude: excluded }),
    ],
    maxWorkers: '100%',
    unstubEnvs: true,
    restoreMocks: true,
    // Speed belongs in the benchmarks; these limits only catch a hang.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
