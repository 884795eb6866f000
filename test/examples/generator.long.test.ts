import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { cassius, cassiusJson } from '../app/cli/support.ts';
import { folderWith } from '../host/device/support.ts';
import { needs } from '../support/programs.ts';
import { EXAMPLE, exampleWith } from './generator.ts';
import { example } from './support.ts';

const FOUND = 'assign found = state == EMIT';
const CASTLES = /^extra, and pseudo-legal: e[18][cg][18]/;

/** Each with the message of its shrunk position, and the most men that may stand there. */
const FAULTS = [
  ['castling out of check', '{stage, suspect} <= 0', "{stage, suspect} <= 8'd64", CASTLES, 4],
  [
    'castling through check',
    "suspect} + 8'd1",
    "suspect} + ({stage, suspect} == 63 ? 8'd65 : 8'd1)",
    CASTLES,
    4,
  ],
  ['castling into check', 'stage == 2', 'stage == 1', CASTLES, 4],
  [
    'a blocked b1',
    '`ifdef PLANTED_FAULT',
    '`ifndef PLANTED_FAULT',
    /^extra, and not even pseudo-legal: e[18]c[18]$/,
    4,
  ],
  ['no promotion to a knight', FOUND, `${FOUND} && promotion != 4`, /^missing:( \w{4}n)+$/, 3],
  ['no promotion to a bishop', FOUND, `${FOUND} && promotion != 5`, /^missing:( \w{4}b)+$/, 3],
  ['no promotion to a rook', FOUND, `${FOUND} && promotion != 6`, /^missing:( \w{4}r)+$/, 3],
  [
    'en passant that uncovers a rank',
    " & ~(64'd1 << taken)",
    '',
    /^extra, and pseudo-legal: \w(5\w6|4\w3)$/,
    5,
  ],
  [
    "a knight that wraps round the board's edge",
    'attacks && !ours[to]',
    '(attacks || knights[from] && to - from == 17) && !ours[to]',
    /^extra, and not even pseudo-legal: h\da\d$/,
    3,
  ],
  [
    'en passant listed twice',
    FOUND,
    `${FOUND} || state == GUARD && suspect == 63 && !exposes && taken != to`,
    /^listed more than once: \w(5\w6|4\w3)/,
    4,
  ],
  [
    'a double step over a piece',
    ' && !occupied[passed]',
    '',
    /^extra, and not even pseudo-legal: \w(2\w4|7\w5)$/,
    4,
  ],
  [
    'one side lost when a pawn can capture and promote on both',
    '(theirs[to] ||',
    "(theirs[to] && !(to[5:3] == 7 && to == from + 6'd7 && theirs[to + 6'd2]) ||",
    /^missing: (\w7\w8)q \1r \1b \1n$/,
    5,
  ],
] as const;

test.for(FAULTS)('the default suite catches %s, and shrinks it', async ([, from, to, message, men]) => {
  const flags = [...exampleWith([from, to]), '--device', 'sim', '--waveforms', folderWith()];
  const { status, report } = await cassiusJson(['cosim', ...flags]);
  const { fen, differences } = report.explanations[0].shrunk;
  expect([status, differences[0].message]).toEqual([1, expect.stringMatching(message)]);
  expect(fen.split(' ')[0].match(/[a-z]/gi).length).toBeLessThanOrEqual(men);
});

test('the example passes on Verilator, which its files choose, and meets every chess event', async (context) => {
  needs(context, 'verilator', 'make');
  const { status, report } = await cassiusJson(['cosim', ...EXAMPLE]);
  expect([status, report]).toMatchObject([
    0,
    { device: 'verilator', mismatches: 0, coverage: { events: { unreached: [] } } },
  ]);
});

test('mutate plants faults in it', async () => {
  const { report } = await cassiusJson(['mutate', ...EXAMPLE, '--count', '6']);
  expect(report).toMatchObject({ design: 'adaptor', mutants: 6, caught: 6 });
});

test('the bench that needs no Node passes it, and finds its planted fault', async (context) => {
  needs(context, 'iverilog', 'vvp');
  const folder = folderWith();
  await cassius(['emit', '--part', 'generator', '--design', 'pocket', '--testbench', '--out', folder]);
  // Icarus takes a minute over all the vectors.
  const bench = readFileSync(join(folder, 'cassius_generator_testbench.v'), 'utf8');
  const vectors = bench.match(/( {4}allow\(.*\n)* {4}check\(".*\n.*\n/g)!;
  const few = vectors.filter((vector) => vector.includes('/RN2K2R w KQ'));
  const shortened = join(folderWith({ 'bench.v': bench.replace(vectors.join(''), few.join('')) }), 'bench.v');
  const verdict = (...defines: string[]) => {
    const macros = ['GENERATOR=adaptor', 'NO_POSITION_READY', 'NO_MOVE_READY', ...defines];
    const args = ['-g2012', '-o', join(folder, 'bench'), '-f', 'files.f', shortened];
    execFileSync('iverilog', [...macros.map((macro) => `-D${macro}`), ...args], {
      cwd: example('generator'),
      stdio: 'pipe',
    });
    return execFileSync('vvp', ['-n', join(folder, 'bench')], { encoding: 'utf8' });
  };
  expect(verdict()).toMatch(/^PASS: [1-9]\d* positions/);
  expect(verdict('PLANTED_FAULT')).toMatch(/^FAIL: an extra or a repeated move e1c1/);
});

test('its workflow passes actionlint', (context) => {
  needs(context, 'actionlint');
  expect(
    execFileSync('actionlint', [fileURLToPath(example('generator/generator.yml'))], { encoding: 'utf8' }),
  ).toBe('');
});
