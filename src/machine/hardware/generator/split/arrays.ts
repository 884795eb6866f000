/** The three arrays, each 64 instances of one square module. What differs by square comes in through ports. */
import { any, Bool, defineModule } from '../../../../compiler/hdl/index.ts';
import { SQUARE_NAMES, SQUARES } from '../../../chess/squares.ts';
import { Board, holds, otherSide, Side, Square, SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { Castles, PositionState } from '../../../parts/shapes.ts';
import { aggressorSquare } from './aggressorSquare.ts';
import { anyCastling } from '../castling.ts';
import { threatSquare } from './threatSquare.ts';
import { victimSquare } from './victimSquare.ts';
import { isEnPassantTarget, onMoversRank, squareSet, wireMesh } from '../wiring.ts';

function kingStandsOn(board: Board, side: Side, squares: SquareSet): Bool {
  return any(SQUARES.map((square) => holds(board.at(square), side, 'king').and(squares.bit(square))));
}

export const victimArray = defineModule('victim_array', {
  doc: 'Generate-victim: every square that a pseudo-legal move reaches, and by what.',
  inputs: { position: PositionState, castles: Castles },
  outputs: { attacked: SquareSet, byPiece: SquareSet, byPawn: SquareSet, byKing: SquareSet, findsKing: Bool },
  portDocs: { findsKing: "The opponent's king can be taken, so the last move was illegal." },
  body(m, io) {
    const { board, turn } = io.position;
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, victimSquare, {
        piece: board.at(square),
        turn,
        thirdRank: onMoversRank(turn, square, 3),
        enPassant: isEnPassantTarget(io.position, square),
        castlesHere: anyCastling(io.castles, ({ target }) => target === square),
      }),
    );
    wireMesh(squares);
    for (const output of ['attacked', 'byPiece', 'byPawn', 'byKing'] as const) {
      io[output].set(squareSet((square) => squares[square][output]));
    }
    io.findsKing.set(kingStandsOn(board, otherSide(turn), io.attacked));
  },
});

export const aggressorArray = defineModule('aggressor_array', {
  doc: "Generate-aggressor: the mover's pieces with a pseudo-legal move to the target, which is not one of theirs.",
  inputs: { position: PositionState, castles: Castles, target: Square },
  outputs: { aggressors: SquareSet },
  body(m, io) {
    const { board, turn } = io.position;
    const isTarget = decoder(m, 'target', io.target);
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, aggressorSquare, {
        piece: board.at(square),
        turn,
        isTarget: isTarget(square),
        thirdRank: onMoversRank(turn, square, 3),
        enPassant: isEnPassantTarget(io.position, square),
        castlesFromHere: anyCastling(io.castles, ({ king, target }) => king === square && isTarget(target)),
      }),
    );
    wireMesh(squares);
    io.aggressors.set(squareSet((square) => squares[square].canMove));
  },
});

export const threatArray = defineModule('threat_array', {
  doc: 'What the opponent attacks. It finds check, rules out hopeless replies, and serves the evaluator.',
  inputs: { board: Board, turn: Side },
  outputs: { threatened: SquareSet, stopsCheck: SquareSet, inCheck: Bool },
  body(m, io) {
    const { board, turn } = io;
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, threatSquare, { piece: board.at(square), turn }),
    );
    wireMesh(squares.map(({ attackIn, attackOut }) => ({ incoming: attackIn, outgoing: attackOut })));
    wireMesh(squares.map(({ lookIn, lookOut }) => ({ incoming: lookIn, outgoing: lookOut })));
    io.threatened.set(squareSet((square) => squares[square].threatened));
    io.stopsCheck.set(squareSet((square) => squares[square].stopsCheck));
    io.inCheck.set(kingStandsOn(board, turn, io.threatened));
  },
});
