/**
 * The three arrays, each 64 instances of one square module. What differs by square comes in through ports, and the kings'
 * moves are read off their files and ranks.
 */
import {
  Bool,
  defineModule,
  recordOf,
  Struct,
  type ModuleDefinition,
} from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS, SQUARE_NAMES } from '../../../chess/squares.ts';
import type { SquareModule } from '../../../ports/replaceable.ts';
import { Board, Side, Square, SquareSet } from '../../../signals/chess.ts';
import { decoder, isNear, neighbours } from '../../../signals/geometry.ts';
import { Castles, PositionState } from '../../../signals/moves.ts';
import { anyCastling } from '../castling.ts';
import { isEnPassantTarget, menOf, onMoversRank, squareSet, wireMesh } from '../wiring.ts';
import { aggressorSquare } from './aggressorSquare.ts';
import { threatSquare } from './threatSquare.ts';
import { victimSquare } from './victimSquare.ts';

type ArrayModule<Ports extends Pick<ModuleDefinition, 'inputs' | 'outputs'>> = ModuleDefinition<
  Ports['inputs'],
  Ports['outputs']
>;

const victimPorts = {
  inputs: { position: PositionState, castles: Castles, ourKing: Square, theirKing: Square },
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
        }),
      );
      wireMesh(squares);
      for (const output of ['byPiece', 'byPawn'] as const) {
        io[output].set(squareSet((square) => squares[square][output]));
      }
      const { kingSteps, ours } = m.name({
        kingSteps: squareSet(neighbours(m, 'king', io.ourKing)),
        ours: menOf(board, turn),
      });
      const castlesTo = squareSet((square) => anyCastling(io.castles, ({ target }) => target === square));
      io.byKing.set(kingSteps.and(ours.not()).or(castlesTo));
      io.attacked.set(squareSet((square) => squares[square].attacked).or(kingSteps));
      io.findsKing.set(io.attacked.bit(io.theirKing));
    },
  });
}

/** The squares that one square sees, along each ray and by a knight's move. */
const Sights = Struct({ ray: Struct(recordOf(DIRECTIONS, () => SquareSet)), knight: SquareSet });

const aggressorPorts = {
  inputs: { position: PositionState, castles: Castles, ourKing: Square, target: Square },
  outputs: { aggressors: SquareSet, kingReaches: Bool, sights: Sights },
  portDocs: {
    aggressors: 'The king is not among them.',
    sights: 'What the target sees, whoever stands there.',
  },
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
        }),
      );
      wireMesh(squares);
      io.aggressors.set(squareSet((square) => squares[square].canMove));
      io.kingReaches.set(
        isNear(io.ourKing, io.target).or(anyCastling(io.castles, ({ target }) => isTarget(target))),
      );
      io.sights.set({
        ray: recordOf(DIRECTIONS, (way) => squareSet((square) => squares[square].incoming.ray[way])),
        knight: squareSet((square) => squares[square].incoming.knights.any()),
      });
    },
  });
}

const threatPorts = {
  inputs: { board: Board, turn: Side, theirKing: Square, target: Square, sights: Sights },
  outputs: { threatened: SquareSet, stopsCheck: SquareSet, targetIsAttacked: Bool },
  portDocs: { sights: "What the mover's king sees. Only stopsCheck depends on it." },
};

export function threatArrayOf(
  squareModule: SquareModule<'threatSquare'> = threatSquare,
): ArrayModule<typeof threatPorts> {
  return defineModule('threat_array', {
    doc: 'What the opponent attacks. It finds check, rules out hopeless replies, and serves the evaluator.',
    ...threatPorts,
    body(m, io) {
      const { board, turn, sights } = io;
      const byTheirKing = neighbours(m, 'king', io.theirKing);
      const squares = SQUARE_NAMES.map((name, square) =>
        m.instance(`square_${name}`, squareModule, {
          piece: board.at(square),
          turn,
          sight: {
            ray: recordOf(DIRECTIONS, (direction) => sights.ray[direction].bit(square)),
            knight: sights.knight.bit(square),
          },
        }),
      );
      wireMesh(squares);
      io.threatened.set(squareSet((square) => squares[square].threatened.or(byTheirKing(square))));
      io.stopsCheck.set(squareSet((square) => squares[square].stopsCheck));
      io.targetIsAttacked.set(io.threatened.and(squareSet(decoder(m, 'target', io.target))).any());
    },
  });
}
