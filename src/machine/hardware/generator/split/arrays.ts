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
import { DIRECTIONS } from '../../../chess/squares.ts';
import type { SquareModule } from '../../../ports/replaceable.ts';
import { Board, Side, Square, SquareSet } from '../../../signals/chess.ts';
import { decoder, isNear, neighbours } from '../../../signals/geometry.ts';
import { Castles, PositionState } from '../../../signals/moves.ts';
import { eachSquare, sparseSet } from '../../../signals/squareSets.ts';
import { anyCastling } from '../castling.ts';
import { isEnPassantTarget, menOf, onMoversRank, wireMesh } from '../wiring.ts';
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
      const reached = eachSquare(m, 'square', (at) => {
        const chip = m.instance('chip', squareModule, {
          piece: board.at(at.square),
          turn,
          thirdRank: onMoversRank(turn, at, 3),
          enPassant: isEnPassantTarget(io.position, at),
        });
        wireMesh(at, chip);
        return { pieceTargets: chip.byPiece, pawnTargets: chip.byPawn, hit: chip.attacked };
      });
      io.byPiece.set(SquareSet.from(reached.pieceTargets));
      io.byPawn.set(SquareSet.from(reached.pawnTargets));

      const kingSteps = m.wire('kingSteps', neighbours(m, 'king', io.ourKing));
      const ours = menOf(m, 'ours', board, turn);
      const castlesTo = m.wire(
        'castlesTo',
        sparseSet((square) => anyCastling(io.castles, ({ target }) => target === square)),
      );
      io.byKing.set(kingSteps.and(ours.not()).or(castlesTo));
      io.attacked.set(SquareSet.from(reached.hit).or(kingSteps));
      io.findsKing.set(io.attacked.bit(io.theirKing));
    },
  });
}

/** The squares that one square sees, along each ray and by a knight's move. */
const Sights = Struct({ ray: Struct(recordOf(DIRECTIONS, () => SquareSet)), knight: SquareSet });

const RAY_SETS = DIRECTIONS.map((way) => `byRay_${way}` as const);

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
      const heard = eachSquare(m, 'square', (at) => {
        const chip = m.instance('chip', squareModule, {
          piece: board.at(at.square),
          turn,
          isTarget: isTarget.bit(at.square),
          thirdRank: onMoversRank(turn, at, 3),
          enPassant: isEnPassantTarget(io.position, at),
        });
        wireMesh(at, chip);
        const { ray, knights } = chip.incoming;
        return {
          canMove: chip.canMove,
          byKnight: knights.any(),
          ...recordOf(RAY_SETS, (_, way) => ray[DIRECTIONS[way]]),
        };
      });
      io.aggressors.set(SquareSet.from(heard.canMove));
      io.kingReaches.set(
        m
          .wire('kingIsNear', isNear(io.ourKing, io.target))
          .or(anyCastling(io.castles, ({ target }) => isTarget.bit(target))),
      );
      io.sights.set({
        ray: recordOf(DIRECTIONS, (way) => SquareSet.from(heard[`byRay_${way}`])),
        knight: SquareSet.from(heard.byKnight),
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
      const heard = eachSquare(m, 'square', (at) => {
        const chip = m.instance('chip', squareModule, {
          piece: board.at(at.square),
          turn,
          sight: {
            ray: recordOf(DIRECTIONS, (direction) => sights.ray[direction].bit(at.square)),
            knight: sights.knight.bit(at.square),
          },
        });
        wireMesh(at, chip);
        return { hit: chip.threatened, blocks: chip.stopsCheck };
      });
      io.threatened.set(SquareSet.from(heard.hit).or(byTheirKing));
      io.stopsCheck.set(SquareSet.from(heard.blocks));
      io.targetIsAttacked.set(io.threatened.and(decoder(m, 'target', io.target)).any());
    },
  });
}
