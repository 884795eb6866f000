import { lookup, UInt } from '../../../../compiler/hdl/index.ts';
import { EXCHANGE_RANKS } from '../../../parts/searchOptions.ts';
import type { Kind } from '../../../parts/signals.ts';
import type { Context, Option } from './option.ts';

const rankOf = (kind: Kind): UInt => lookup(kind, UInt(2), EXCHANGE_RANKS);

/** A quiet node does not give a piece for a lesser one. The threat array knows what is defended. */
export function safeCaptures({ m, offer, senses, mayPrune, is }: Context): Option {
  const { losesMaterial } = m.name({
    losesMaterial: senses.targetIsDefended.and(rankOf(offer.piece).gt(rankOf(offer.captured))),
  });
  return { refusesCapture: is.atHorizon.and(mayPrune, losesMaterial) };
}
