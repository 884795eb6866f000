/** Both descriptions of a move are held against the boards before and after it, as the plain rules give them. */
import { defineModule, simulate } from 'cassius/hdl';
import { expect, test } from 'vitest';
import { parseFen } from '../../src/machine/chess/fen.ts';
import { KIND_MASK, PIECE_KINDS } from '../../src/machine/chess/pieces.ts';
import { legalMoves, play } from '../../src/machine/chess/rules.ts';
import { squareNumber } from '../../src/machine/chess/squares.ts';
import { placedPiece } from '../../src/machine/evaluation/statefulTerm.ts';
import { changeOf, sideEffectOf } from '../../src/machine/reference/delta.ts';
import { Side } from '../../src/machine/signals/chess.ts';
import { Delta, deltaOf } from '../../src/machine/signals/delta.ts';
import { Move } from '../../src/machine/signals/moves.ts';

const POSITIONS = [
  'r3k2r/1P6/8/2PpP3/8/8/8/R3K2R w KQkq d6 0 1',
  'r3k2r/8/8/8/pP6/8/6p1/R3K2R b KQkq b3 0 1',
].map((fen) => parseFen(fen));

const kindOf = (code: number) => PIECE_KINDS[(code & KIND_MASK) - 1] ?? 'none';
const bySquare = (pieces) => pieces.toSorted((a, b) => a.square - b.square);
const sorted = ({ removed, added }) => ({ removed: bySquare(removed), added: bySquare(added) });
const onlyOn = (board, other) =>
  [...board].flatMap((code, square) =>
    code !== 0 && code !== other[square] ? placedPiece(code, square) : [],
  );
const placed = (placements) =>
  Object.values(placements).flatMap(({ piece, square }) =>
    piece.kind === 'none' ? [] : { ...piece, square },
  );

test('a move removes and adds just the pieces in which the two boards differ', async () => {
  const sim = await simulate(
    defineModule('decoder', {
      inputs: { move: Move, side: Side },
      outputs: { delta: Delta },
      body: (_, io) => io.delta.set(deltaOf(io.move, io.side)),
    }),
  );
  let aside = 0;
  for (const position of POSITIONS) {
    for (const move of legalMoves(position)) {
      const [{ from, to }, before, after] = [move, position.board, play(position, move).board];
      const expected = { removed: onlyOn(before, after), added: onlyOn(after, before) };

      const effect = sideEffectOf(Uint8Array.from(before), from, to, squareNumber(position.enPassant!));
      expect(sorted(changeOf(before[from], from, after[to], to, effect))).toEqual(expected);

      const kinds = {
        piece: kindOf(before[from]),
        captured: kindOf(before[to]),
        promotion: kindOf(move.promotion),
      };
      sim.poke({ move: { from, to, ...kinds }, side: position.turn });
      const { removed, added, isAside } = sim.peek('delta');
      expect(sorted({ removed: placed(removed), added: placed(added) })).toEqual(expected);
      aside += Number(isAside);
    }
  }
  // Four castlings and three captures en passant.
  expect(aside).toBe(7);
});
