import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { driverFiles } from '../../../../src/host/device/rtl/driverFiles.ts';
import { SUITE } from '../../../../src/host/verify/suite.ts';
import { formatFen, parseFen, START_FEN } from '../../../../src/machine/chess/fen.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { encodeJob } from '../../../../src/machine/protocol/requests.ts';
import { runProgram } from '../../../../src/platform/processes.ts';
import { needs } from '../../../support/programs.ts';
import { folderWith } from '../support.ts';

const files = driverFiles(resolveDesign({ extends: 'pocket' }), 'chess');

const UNSOUND = [
  ...Array.from({ length: START_FEN.indexOf('-') }, (_, length) => START_FEN.slice(0, length)),
  `${START_FEN} more`,
  '4k3/8/8/8/8/8/8/4K4 w - -',
  '4k3/8/8/8/8/8/8/8/4K3 w - -',
  '4k3/8/8/8/8/8/8/4K2X w - -',
  '4k3/8/8/8/8/8/8/8 w - -',
  '4k3/8/8/8/8/8/8/3KK3 w - -',
  '4k2P/8/8/8/8/8/8/4K3 w - -',
  '4k3/8/8/8/NNNNNNNN/NNNNNNNN/8/4K3 w - -',
  '4k3/8/8/8/8/8/8/4K3 x - -',
  '4k3/8/8/8/8/8/8/R3K3 w K -',
  '4k3/8/8/8/8/8/8/4K3 w - e6',
  '4k3/8/8/4p3/8/8/8/4K3 w - e3',
  '4k3/8/8/8/8/8/8/4K3 w - - -1 1',
];

test('every name in the C carries the prefix', () => {
  expect(Object.keys(files)).toEqual([
    'chess_registers.h',
    'chess_driver.h',
    'chess_driver.c',
    'chess_fen.c',
  ]);
  const text = Object.values(files).join('');
  expect(text).not.toMatch(/cassius_/i);
  expect(text).not.toMatch(/#define (?!CHESS_)/);
});

test('the driver is clean C99, and packs a FEN as the host does or refuses it', async (context) => {
  needs(context, 'cc');
  const cwd = folderWith({ ...files, 'packFens.c': readFileSync(new URL('packFens.c', import.meta.url)) });
  const strict = ['-std=c99', '-Wall', '-Wextra', '-pedantic', '-Wconversion', '-Wshadow', '-Werror'];
  await runProgram('cc', [...strict, '-o', 'pack', 'packFens.c', 'chess_driver.c', 'chess_fen.c'], { cwd });

  const sound = SUITE.map(({ position }) => formatFen(position));
  sound.push('4k3/8/8/8/8/8/8/4K3 b - -', ' 4k3/8/8/8/8/8/8/4K3  w - - 300 200 ');
  const { stdout } = await runProgram(join(cwd, 'pack'), [], { input: [...sound, ...UNSOUND].join('\n') });
  const packed = (fen: string) => Buffer.from(encodeJob({ kind: 'moves', position: parseFen(fen) }).slice(1));
  expect(stdout.trim().split('\n')).toEqual([
    ...sound.map((fen) => packed(fen).toString('hex')),
    ...UNSOUND.map(() => 'bad'),
  ]);
});
