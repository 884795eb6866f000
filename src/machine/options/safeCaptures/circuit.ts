import { UInt } from '../../../compiler/hdl/index.ts';
import { byKind, type Kind } from '../../signals/chess.ts';
import { defineCircuit } from '../circuit.ts';

/** A king takes nothing that is defended, so it never has more to lose. */
const RANKS = { pawn: 0, knight: 1, bishop: 1, rook: 2, queen: 3, king: 0 };
const rankOf = (kind: Kind): UInt => byKind(kind, UInt(2), (piece) => RANKS[piece ?? 'pawn']);

/** A quiet node does not give a piece for a lesser one. The threat array knows what is defended. */
export const circuit = defineCircuit({
  asks: () => ['steering', 'targetIsDefended'],
  build({ m, offer, mayPrune, is, steering, targetIsDefended }) {
    const { losesMaterial } = m.name({
      losesMaterial: targetIsDefended.and(rankOf(offer.piece).gt(rankOf(offer.captured))),
    });
    steering.refuseCapture(is.atHorizon.and(mayPrune, losesMaterial));
    return {};
  },
});
