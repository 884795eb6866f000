import { Chess } from 'chess.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { simulate } from '../../../../src/compiler/testbench/simulate.ts';
import { openDevice } from '../../../../src/host/device/openDevice.ts';
import { SUITE } from '../../../../src/host/verify/suite.ts';
import { formatFen, parseFen, START_POSITION } from '../../../../src/machine/chess/fen.ts';
import { KIND_MASK } from '../../../../src/machine/chess/pieces.ts';
import type { Position } from '../../../../src/machine/chess/position.ts';
import { Random } from '../../../../src/machine/chess/random.ts';
import { randomPositions } from '../../../../src/machine/chess/randomPositions.ts';
import { resolveDesign } from '../../../../src/machine/design/design.ts';
import { generatorTop } from '../../../../src/machine/hardware/tops/generatorTop.ts';
import { encodeJob } from '../../../../src/machine/protocol/requests.ts';
import { decodeMove } from '../../../../src/machine/protocol/wireMoves.ts';

function portsOf(position: Position) {
  const [state, en_passant] = encodeJob({ kind: 'moves', position }).slice(33);
  const board = Array.from(position.board).reduceRight((bits, piece) => (bits << 4n) | BigInt(piece), 0n);
  return { board, black: position.turn === 'black', castling: state >> 1, en_passant };
}

describe.each(['brutus', 'pocket'])("%s's generator", async (design) => {
  const sim = await simulate(generatorTop(resolveDesign({ extends: design })));
  const random = new Random(5);

  /** Every entry of the list, taken after random waits in which it must hold still. */
  function list(position: Position) {
    sim.poke({ position: { valid: true, ...portsOf(position) }, move: { ready: false } });
    sim.stepUntil({ position: { ready: true } });
    sim.step();
    sim.poke({ position: { valid: false, board: 0n, black: false, castling: 15, en_passant: 15 } });
    const look = () => ({ ...sim.peek('move'), inCheck: sim.peek('in_check'), illegal: sim.peek('illegal') });
    const entries: ReturnType<typeof look>[] = [];
    while (!entries.at(-1)?.end) {
      sim.poke({ move: { ready: random.below(2) === 0 } });
      sim.stepUntil({ move: { valid: true } });
      const entry = look();
      if (!entry.ready) sim.step(random.below(5));
      expect(look()).toEqual(entry);
      sim.poke({ move: { ready: true } });
      sim.step();
      entries.push(entry);
    }
    return entries;
  }

  test("lists the reference's moves in its order, with pieces and checks", async () => {
    const model = await openDevice({ device: 'model', design });
    onTestFinished(() => model.close());
    const randoms = randomPositions(3);
    const more = Array.from({ length: 8 }, (): Position => randoms.next().value);
    for (const position of [...SUITE.map((record) => record.position), ...more]) {
      const fen = formatFen(position);
      const entries = list(position);
      const moves = entries.slice(0, -1);
      const listed = moves.map(({ from, to, promotion }) => decodeMove(from | (to << 6) | (promotion << 12)));
      expect(listed, fen).toEqual((await model.run({ kind: 'moves', position })).moves);

      const game = new Chess(fen);
      const checks = new Map(game.moves({ verbose: true }).map(({ lan, san }) => [lan, /[+#]/.test(san)]));
      const kindOn = (square: number) => position.board[square] & KIND_MASK;
      expect(
        moves.map(({ piece, captured, gives_check }) => [piece, captured, gives_check]),
        fen,
      ).toEqual(moves.map(({ from, to }, index) => [kindOn(from), kindOn(to), checks.get(listed[index]!)]));
      expect(
        entries.filter(({ inCheck, illegal }) => illegal || inCheck !== game.inCheck()),
        fen,
      ).toEqual([]);
    }
  });

  test('lists nothing for a position whose other side is in check, and goes on', () => {
    const position: Position = { ...parseFen('4k3/4R3/8/8/8/8/8/4K3 b - - 0 1'), turn: 'white' };
    expect(list(position)).toMatchObject([{ end: true, illegal: true, inCheck: false }]);
    expect(list(START_POSITION)).toHaveLength(21);
  });

  test('starts afresh after a reset in mid-list', () => {
    sim.poke({ position: { valid: true, ...portsOf(START_POSITION) }, move: { ready: false } });
    sim.stepUntil({ move: { valid: true } });
    sim.reset();
    expect(list(START_POSITION)).toHaveLength(21);
  });
});
