/** The time and the peak memory that a PGN file takes to read: plain, and compressed, once and ten times over. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packageRoot, temporaryFolder } from '../src/platform/files.ts';

interface Reading {
  readonly positions: number;
  readonly seconds: number;
  /** The most that was still in use after a collection. */
  readonly liveMegabytes: number;
  readonly residentMegabytes: number;
}

/** Two readings of one file differ by about this much. */
const TOLERANCE = 1.1;
const COPIES = 10;

/** In a process of its own, and from the build, as an installed command runs. */
const READ = `
  const { positionsOrStart } = await import(${JSON.stringify(join(packageRoot, 'dist/app/cli/positions.js'))});
  const terminal = { warn() {}, progress: { start() {}, stop() {} } };
  const startedAt = performance.now();
  const { records } = await positionsOrStart({ files: [process.argv[1]] }, terminal);
  const seconds = (performance.now() - startedAt) / 1000;
  let [positions, live] = [0, 0];
  for await (const _ of records) {
    if (++positions % 10_000 > 0) continue;
    // Buffers are swept a moment after the collection that frees them.
    gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    live = Math.max(live, heapUsed + arrayBuffers);
  }
  const residentMegabytes = process.resourceUsage().maxRSS / 1024;
  console.log(JSON.stringify({ positions, seconds, liveMegabytes: live / 2 ** 20, residentMegabytes }));
`;

function read(name: string, bytes: Buffer): Reading {
  const path = join(temporaryFolder(), 'games');
  writeFileSync(path, bytes);
  const output = execFileSync(process.execPath, ['--expose-gc', '--input-type=module', '-e', READ, path]);
  const reading = JSON.parse(output.toString()) as Reading;
  const { positions, seconds, liveMegabytes, residentMegabytes } = reading;
  const memory = `${liveMegabytes.toFixed(1)} MB live, ${residentMegabytes.toFixed(0)} MB resident`;
  console.log(`${name.padEnd(16)}${positions} positions in ${seconds.toFixed(2)} s; ${memory}`);
  return reading;
}

const PACKERS: Record<string, (bytes: Buffer) => Buffer> = {
  gzip: gzipSync,
  zstd: (input) => execFileSync('zstd', [], { input, maxBuffer: input.length }),
};

const games = readFileSync(process.argv[2]);
read('plain', games);
for (const [name, pack] of Object.entries(PACKERS)) {
  const one = read(name, pack(games));
  const many = read(`${name}, ${COPIES} copies`, pack(Buffer.concat(Array<Buffer>(COPIES).fill(games))));
  if (many.positions !== COPIES * one.positions || many.liveMegabytes > TOLERANCE * one.liveMegabytes)
    process.exitCode = 1;
}
