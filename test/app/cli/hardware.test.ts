/** The commands on the emitted Verilog, as a user runs them. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SUITE } from '../../../src/host/verify/suite.ts';
import { START_FEN } from '../../../src/machine/chess/fen.ts';
import { temporaryFolder } from '../../../src/platform/files.ts';
import { cassius, cassiusJson, scratchFile } from './support.ts';

const ONE_CORE = ['--lanes', '1', '--threads', '1'];
const emitted = join(temporaryFolder(), 'my rtl');
const { report: written } = await cassiusJson(['emit', '--out', emitted]);

/** A copy of the Verilog in which one piece of text is changed. */
function mutant(file: string, text: string | RegExp, replacement: string) {
  const folder = join(temporaryFolder(), 'mutant');
  cpSync(emitted, folder, { recursive: true });
  const original = readFileSync(join(folder, file), 'utf8');
  expect(original).toMatch(text);
  writeFileSync(join(folder, file), original.replace(text, replacement));
  return folder;
}

test('emit names the top and the files that it wrote', () => {
  expect(written.top).toBe('cassius_core');
  expect(readFileSync(join(emitted, 'files.f'), 'utf8').trim().split('\n')).toEqual(written.files);
});

test('the emitted Verilog equals the model on the suite', async () => {
  const { status, stdout } = await cassius(['cosim', '--rtl', emitted, ...ONE_CORE]);
  expect(stdout).toContain(`PASS The Verilog equals the software model on ${SUITE.length} positions`);
  expect(status).toBe(0);
});

test('one changed operator in a square module is a mismatch that names the position and the difference', async () => {
  const folder = mutant('cassius_victim_square.v', /(assign byKing = .*) \| castlesHere/, '$1 & castlesHere');
  const file = scratchFile('rook.epd', `${START_FEN}\n4k3/8/8/8/8/8/8/4K2R w K - id "short castling";\n`);
  const { status, stdout } = await cassius(['cosim', '--rtl', folder, file, '--depth', '1', ...ONE_CORE]);
  expect(stdout).toContain(`MISMATCH ${file}:2 (short castling)\n  4k3/8/8/8/8/8/8/4K2R w K - 0 1\n`);
  expect(stdout).toMatch(/moves +missing moves: Kd1 \(e1d1\), /);
  expect(stdout).toContain('FAIL The core differs from the model on 1 of 2 positions.');
  expect(status).toBe(1);
});

test('search reports cycles a node and the worst position', async () => {
  const fens = ['--fen', START_FEN, '--fen', '8/8/8/8/8/1qk5/8/K7 w - -'];
  const { report } = await cassiusJson(['search', '--depth', '1', ...fens, ...ONE_CORE]);
  const [start, stalemate] = report.results;
  expect(report).toMatchObject({ device: 'sim', nodes: 22, cycles: start.cycles + stalemate.cycles });
  expect(report.cyclesPerNode).toBe(report.cycles / 22);
  expect(report.worst.cyclesPerNode).toBe(Math.max(start.cycles / 21, stalemate.cycles));
  expect(report.elapsedCycles).toBeGreaterThan(report.cycles);
});
