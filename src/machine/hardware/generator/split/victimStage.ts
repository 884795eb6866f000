/** Stage 1 of the split generator: the next victim. */
import { mux, type Bool } from '../../../../compiler/hdl/index.ts';
import { type Kind, type Square, SquareSet } from '../../../signals/chess.ts';
import { squaresWith } from '../../../signals/squareSets.ts';
import { preferencesOf } from '../preferences.ts';
import { enPassantSquares, EVERY_SQUARE, occupiedSquares, soughtSquares } from '../wiring.ts';
import { victimArbiter } from './arbiters.ts';
import type { StageInputs } from './stage.ts';

interface NextVictim {
  readonly found: Bool;
  readonly square: Square;
  readonly kind: Kind;
  /** In a node's first cycle: the only victims that could answer a check. */
  readonly answers: SquareSet;
}

export function victimStage(
  { m, rule, settings, position, wanted, cursor, filters }: StageInputs,
  reached: Readonly<Record<'byKing' | 'byPiece' | 'byPawn', SquareSet>>,
  { threatened, stopsCheck }: Readonly<Record<'threatened' | 'stopsCheck', SquareSet>>,
): NextVictim {
  const { open, capturesOnly, shunsDefendedPawns } = filters;
  const [occupied, enPassant] = [occupiedSquares(m, position.board), enPassantSquares(m, position)];
  const { sought, soughtByPawns } = soughtSquares(m, { occupied, enPassant }, capturesOnly);
  // No pawn stands on a back rank, so those squares need no gate.
  const shunned = shunsDefendedPawns
    ? squaresWith(m, 'shunned', ({ square, rank }) =>
        shunsDefendedPawns.and(position.board.at(square).kind.is('pawn')).unless(rank.eq(0), rank.eq(7)),
      )
    : SquareSet.zero;
  // An empty square that is not attacked blocks no check.
  const { attacked, safe } = m.name({
    attacked: threatened.and(shunned.not()),
    safe: threatened.not().and(mux(cursor.inCheck, occupied, EVERY_SQUARE)),
  });
  const { forKing, forPieces, forPawns } = m.name({
    forKing: reached.byKing.and(threatened.not()),
    forPieces: reached.byPiece.and(attacked.or(safe)),
    forPawns: reached.byPawn.and(soughtByPawns),
  });
  const { found, square, kind } = m.instance('victimChoice', victimArbiter(rule, settings), {
    board: position.board,
    asking: open.and(forKing.or(forPieces).and(sought).or(forPawns)),
    killer: wanted.killer.to,
    hasKiller: wanted.killer.valid,
    ...preferencesOf(m, settings, wanted),
  });

  // A pawn that checks is among the men next to the king.
  const { answers } = m.name({
    answers: stopsCheck.or(forKing).or(reached.byKing.and(occupied)).or(enPassant),
  });
  return { found, square, kind, answers };
}
