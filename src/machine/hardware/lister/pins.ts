/** Checks and pins: where the king's sight meets an attack head on. */
import { any, Bool, type ModuleBuilder, Struct, type ValueOf } from '../../../compiler/hdl/index.ts';
import { type Direction, DIRECTIONS, opposite, STEPS } from '../../chess/squares.ts';
import { holds, otherSide, SquareSet } from '../../signals/chess.ts';
import { DIAGONALS, type Incoming } from '../../signals/mesh.ts';
import type { PositionState } from '../../signals/moves.ts';
import type { At } from '../../signals/squareSets.ts';
import { isEnPassantTarget, onMoversRank } from '../generator/wiring.ts';

/** A square that is `inLine` holds a pinned man if it is ours and a checker if it is theirs. If it is empty, it blocks a check. */
export const Survey = Struct({ inLine: SquareSet, enPassantAnswers: Bool, enPassantExposes: Bool });
export type Survey = ValueOf<typeof Survey>;

interface Signals {
  /** What arrives from the king. */
  readonly sight: Incoming;
  readonly kingsPawnHits: Bool;
  readonly threat: { readonly incoming: Incoming; readonly stopsCheck: Bool };
}

/** One square's share of the survey. */
export function surveyAt(
  m: ModuleBuilder,
  at: At,
  position: PositionState,
  { sight, kingsPawnHits, threat }: Signals,
): Record<'inLine' | 'enPassantAnswers' | 'enPassantExposes', Bool> {
  const { board, turn, rights } = position;
  const piece = board.at(at.square);
  const attack = threat.incoming.ray;
  const shields = (directions: readonly Direction[]): Bool =>
    any(directions.map((direction) => sight.ray[direction].and(attack[opposite(direction)])));
  const { isPinned, pawnChecks, isOurPawn, mayBeTaken } = m.name({
    isPinned: shields(DIRECTIONS).and(piece.side.is(turn)),
    pawnChecks: kingsPawnHits.and(holds(piece, otherSide(turn), 'pawn')),
    isOurPawn: holds(piece, turn, 'pawn'),
    mayBeTaken: onMoversRank(turn, at, 5).and(rights.enPassant.file.eq(at.file)),
  });

  // En passant takes two pawns off one rank at once, so there a ray is followed through the taker.
  const pastTaker = (rays: Incoming['ray'], way: Direction): Bool =>
    at.arriving(
      m.wire(`${rays === attack ? 'attack' : 'sight'}OnPawn_${way}`, isOurPawn.and(rays[way])),
      STEPS[way],
    );
  const { pairShields } = m.name({
    pairShields: any(
      (['e', 'w'] as const).flatMap((way) => [
        sight.ray[way].and(pastTaker(attack, opposite(way))),
        pastTaker(sight.ray, way).and(attack[opposite(way)]),
      ]),
    ),
  });
  return {
    inLine: threat.stopsCheck.or(isPinned, pawnChecks),
    enPassantAnswers: mayBeTaken.and(pawnChecks).or(isEnPassantTarget(position, at).and(threat.stopsCheck)),
    enPassantExposes: mayBeTaken.and(pairShields.or(shields(DIAGONALS))),
  };
}
