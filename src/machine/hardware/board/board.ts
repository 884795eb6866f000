import { defineModule, mux, recordOf, Struct, type ModuleDefinition } from '../../../compiler/hdl/index.ts';
import { CASTLINGS } from '../../chess/position.ts';
import { Census, otherSide, Side } from '../../signals/chess.ts';
import { deltaOf, Special, specialOf } from '../../signals/delta.ts';
import { CASTLING_SQUARES } from '../../signals/geometry.ts';
import {
  fileOfSquare,
  Kings,
  Load,
  Move,
  plyStack,
  PositionState,
  rankOfSquare,
  Rights,
  Step,
} from '../../signals/moves.ts';
import { boardCensus } from './census.ts';
import type { Latest } from './change.ts';
import { kingTracker } from './kings.ts';
import { boardSquares } from './squares.ts';

const Undo = Struct({ move: Move, special: Special, rights: Rights });

function rightsAfter(move: Move, { castling }: Rights): Rights {
  const [fromRank, toRank] = [move.from, move.to].map(rankOfSquare);
  // A pawn that stays on a rank of the same parity has advanced two squares.
  const isDoubleStep = move.piece.is('pawn').unless(fromRank.xor(toRank).bit(0));
  return Rights.of({
    castling: recordOf(CASTLINGS, (name) => {
      const { king, rook } = CASTLING_SQUARES[name];
      return castling[name].unless(move.from.eq(king), move.from.eq(rook), move.to.eq(rook));
    }),
    enPassant: { file: fileOfSquare(move.to), possible: isDoubleStep },
  });
}

type BoardModule = ModuleDefinition<
  { load: typeof Load; step: ReturnType<typeof Step>; move: typeof Move },
  { position: typeof PositionState; census: typeof Census; kings: typeof Kings; lastMove: typeof Move }
>;

export function board(stackPlies: number, takesNullMoves = false, latest: Latest = 'make'): BoardModule {
  return defineModule('board', {
    doc: 'The position, and a stack of what it takes to unmake each move.',
    inputs: { load: Load, step: Step(stackPlies), move: Move },
    outputs: { position: PositionState, census: Census, kings: Kings, lastMove: Move },
    portDocs: {
      move: 'The move to make.',
      lastMove: 'The move that led here, from the second cycle after it was made.',
    },
    body(m, io) {
      const { load, step } = io;
      const { turn, rights } = m.regs({ turn: Side, rights: Rights }, { reset: false });
      const special = m.wire('special', specialOf(io.move));
      const undo = m.wire('undo', plyStack(m, 'history', Undo.of({ move: io.move, special, rights }), step));

      m.when(step.start, () => {
        turn.set(load.turn);
        rights.set(load.rights);
      }).elseWhen(step.make.or(step.unmake), () => {
        turn.set(otherSide(turn));
        rights.set(mux(step.unmake, undo.rights, rightsAfter(io.move, rights)));
      });

      const { make, unmake } = step;
      // Either signal could choose, but a controller knows sooner that it will make a move.
      const played = m.wire('played', mux(make, io.move, undo.move));
      const mover = mux(make, turn, otherSide(turn));
      const delta = m.wire('delta', deltaOf(played, mover, mux(make, special, undo.special)));
      const change = { load, delta, make, unmake };
      // A null move changes the turn and the rights, but no square.
      const movesPiece = played.piece.isNot('none');
      const shift = takesNullMoves
        ? { ...change, make: make.and(movesPiece), unmake: unmake.and(movesPiece) }
        : change;
      io.position.set({ board: m.instance('squares', boardSquares(latest), shift).board, turn, rights });
      io.census.set(m.instance('counter', boardCensus(latest), change).census);
      io.kings.set(m.instance('tracker', kingTracker(latest), change).kings);
      io.lastMove.set(undo.move);
    },
  });
}
