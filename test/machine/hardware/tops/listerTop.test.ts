import { describe, expect, test } from 'vitest';
import { elaborate } from '../../../../src/compiler/hdl/elaborate.ts';
import { compileNetlist } from '../../../../src/compiler/simulator/compile.ts';
import { openProgramKernel } from '../../../../src/compiler/testbench/programKernel.ts';
import { GeneratorBench } from '../../../../src/host/verify/generator/bench.ts';
import { judge, rulingOn } from '../../../../src/host/verify/generator/judge.ts';
import { generatorSuite } from '../../../../src/host/verify/generator/suite.ts';
import { formatFen, parseFen, START_POSITION } from '../../../../src/machine/chess/fen.ts';
import { mirror } from '../../../../src/machine/chess/mirror.ts';
import { EMPTY, pieceOfLetter } from '../../../../src/machine/chess/pieces.ts';
import type { Position } from '../../../../src/machine/chess/position.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { SQUARE_NAMES } from '../../../../src/machine/chess/squares.ts';
import { listerTop } from '../../../../src/machine/hardware/tops/listerTop.ts';

const KIWIPETE = parseFen('r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1');

/** En passant is on offer, among checks and pins of every kind, also those that no game could reach. */
function* enPassantTangles(count: number) {
  const random = new Random(7);
  for (let made = 0; made < count; made++) {
    const board = Array<number>(64).fill(EMPTY);
    const file = random.below(8);
    board[32 + file] = pieceOfLetter('p')!;
    for (const beside of [file - 1, file + 1])
      if (beside >= 0 && beside < 8 && !random.oneIn(3)) board[32 + beside] = pieceOfLetter('P')!;
    for (const letter of 'KkqrbnpR') {
      const isOnRank = 'Kr'.includes(letter) && random.oneIn(3);
      let square;
      do square = isOnRank ? 32 + random.below(8) : 8 + random.below(48);
      while (board[square] !== EMPTY || square === 40 + file || square === 48 + file);
      board[square] = pieceOfLetter(letter)!;
    }
    const position: Position = { ...START_POSITION, board, castling: 0, enPassant: SQUARE_NAMES[40 + file] };
    yield { position: made % 2 === 0 ? position : mirror(position), stalls: false };
  }
}

async function benchOf(mode: 'legal' | 'pseudo-legal') {
  return new GeneratorBench(await openProgramKernel(compileNetlist(elaborate(listerTop(mode)))), 1000);
}

describe.for([
  ['pseudo-legal', 52],
  ['legal', 54],
] as const)('the lister of %s moves', async ([mode, kiwipeteCycles]) => {
  const bench = await benchOf(mode);

  test('follows the rules on the suite, and where en passant is in doubt', () => {
    for (const { position, stalls } of [...generatorSuite(true), ...enPassantTangles(4000)]) {
      expect(judge(rulingOn(position), bench.list(position, stalls), { mode }), formatFen(position)).toEqual(
        [],
      );
    }
  });

  test(`lists Kiwipete in ${kiwipeteCycles} cycles`, () => {
    expect(bench.list(KIWIPETE).cycles).toBe(kiwipeteCycles);
  });

  test('starts afresh after a reset in mid-list', () => {
    const cutShort = new GeneratorBench(bench.kernel, 10);
    expect(cutShort.list(KIWIPETE).fault).toContain('did not end');
    bench.restart();
    expect(bench.list(START_POSITION).entries).toHaveLength(20);
  });
});

test('the lister of pseudo-legal moves lists every one of them, and never misses a cycle', async () => {
  const bench = await benchOf('pseudo-legal');
  for (const { position } of generatorSuite(false)) {
    const { legal, refused } = rulingOn(position);
    expect(bench.list(position).cycles, formatFen(position)).toBe(legal.size + refused.size + 4);
  }
});
