/** Stage 2 of the split generator: the next aggressor for the victim in hand. */
import { mux, several, type Bool } from '../../../../compiler/hdl/index.ts';
import type { SquareSet } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { squaresWith } from '../../../signals/squareSets.ts';
import { offerOf, type Offer } from '../offer.ts';
import { bestFavourite } from '../preferences.ts';
import { aggressorArbiter } from './arbiters.ts';
import type { StageInputs } from './stage.ts';

/** Gives the next offer, and whether the victim has another aggressor after it. */
export function aggressorStage(
  { m, rule, settings, position: { board }, wanted, cursor, ourKing, filters }: StageInputs,
  { aggressors, kingReaches }: { readonly aggressors: SquareSet; readonly kingReaches: Bool },
  isDefended: Bool,
): { offer: Offer; victimLasts: Bool } {
  const { victim, inCheck } = cursor;
  const { open, capturesOnly, shunsDefendedPawns } = filters;
  const { hasVictim, isSought } = m.name({
    hasVictim: victim.progress.is('fresh', 'started'),
    isSought: victim.prey.isNot('none').or(capturesOnly.not()),
  });
  // Whether it is defended is known last, so it is joined last.
  const { kingMay, piecesMay } = m.name({
    kingMay: kingReaches.and(isSought).unless(isDefended),
    piecesMay: mux(
      isDefended,
      isSought.or(inCheck).unless(shunsDefendedPawns?.and(victim.prey.is('pawn')) ?? false),
      isSought.unless(inCheck.and(victim.prey.is('none'))),
    ),
  });
  const permitted = squaresWith(m, 'permitted', ({ square }) =>
    piecesMay.or(board.at(square).kind.is('pawn')),
  );
  const king = decoder(m, 'king', ourKing, kingMay);
  const { asking } = m.name({ asking: aggressors.and(permitted).or(king).and(open) });

  const favourite = bestFavourite(wanted, (to) => victim.square.eq(to));
  const { square } = m.instance('aggressorChoice', aggressorArbiter(rule, settings), {
    board,
    asking,
    killer: favourite.from,
    hasKiller: favourite.valid.and(victim.square.eq(favourite.to), victim.prey.is('none')),
    ...(wanted.unordered && { unordered: wanted.unordered }),
  });
  return {
    offer: offerOf({ square, found: hasVictim.and(asking.any()) }, victim.square, victim.prey),
    victimLasts: m.wire('victimLasts', hasVictim.and(several(asking.bits()))),
  };
}
