/** The three arrays, each 64 instances of one square module. What differs by square comes in through ports. */
import { any, Bool, defineModule, type ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import { SQUARE_NAMES, SQUARES } from '../../../chess/squares.ts';
import type { SquareModule } from '../../../parts/replaceable.ts';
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

type ArrayModule<Ports extends Pick<ModuleDefinition, 'inputs' | 'outputs'>> = ModuleDefinition<
  Ports['inputs'],
  Ports['outputs']
>;

const victimPorts = {
  inputs: { position: PositionState, castles: Castles },
  outputs: { attacked: SquareSet, byPiece: SquareSet, byPawn: SquareSet, byKing: SquareSet, findsKing: Bool },
  portDocs: { findsKing: "The opponent's king can be taken, so the last move was illegal." },
};

export function victimArrayOf(
  squareModule: SquareModule<'victimSquare'> = victimSquare,
): ArrayModule<typeof victimPorts> {
  return defineModule('victim_array', {
    doc: 'Generate-victim: every square that a pseudo-legal move reaches, and by what.',
    ...victimPorts,
    body(m, io) {
      const { board, turn } = io.position;
      const squares = SQUARE_NAMES.map((name, square) =>
        m.instance(`square_${name}`, squareModule, {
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
}

const aggressorPorts = {
  inputs: { position: PositionState, castles: Castles, target: Square },
  outputs: { aggressors: SquareSet },
};

export function aggressorArrayOf(
  squareModule: SquareModule<'aggressorSquare'> = aggressorSquare,
): ArrayModule<typeof aggressorPorts> {
  return defineModule('aggressor_array', {
    doc: "Generate-aggressor: the mover's pieces with a pseudo-legal move to the target, which is not one of theirs.",
    ...aggressorPorts,
    body(m, io) {
      const { board, turn } = io.position;
      const isTarget = decoder(m, 'target', io.target);
      const squares = SQUARE_NAMES.map((name, square) =>
        m.instance(`square_${name}`, squareModule, {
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
}

const threatPorts = {
  inputs: { board: Board, turn: Side },
  outputs: { threatened: SquareSet, stopsCheck: SquareSet, inCheck: Bool },
};

export function threatArrayOf(
  squareModule: SquareModule<'threatSquare'> = threatSquare,
): ArrayModule<typeof threatPorts> {
  return defineModule('threat_array', {
    doc: 'What the opponent attacks. It finds check, rules out hopeless replies, and serves the evaluator.',
    ...threatPorts,
    body(m, io) {
      const { board, turn } = io;
      const squares = SQUARE_NAMES.map((name, square) =>
        m.instance(`square_${name}`, squareModule, { piece: board.at(square), turn }),
      );
      wireMesh(squares.map(({ attackIn, attackOut }) => ({ incoming: attackIn, outgoing: attackOut })));
      wireMesh(squares.map(({ lookIn, lookOut }) => ({ incoming: lookIn, outgoing: lookOut })));
      io.threatened.set(squareSet((square) => squares[square].threatened));
      io.stopsCheck.set(squareSet((square) => squares[square].stopsCheck));
      io.inCheck.set(kingStandsOn(board, turn, io.threatened));
    },
  });
}
