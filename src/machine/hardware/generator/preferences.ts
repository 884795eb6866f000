/** How the orderings beyond the simple killer reach an arbiter. With none of them on, this adds nothing. */
import { any, Bool, choose, mux, pack, UInt, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, Shape } from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import { SQUARE_NAMES, SQUARES } from '../../chess/squares.ts';
import { laterFavourites, meritBits, type OrderingOptions } from '../../moveOrder/orderings.ts';
import type { Wanted } from '../../ports/generatorPorts.ts';
import { SquareSet, type Board, type Square } from '../../signals/chess.ts';
import { decoder, type Selection } from '../../signals/geometry.ts';
import { Killer } from '../../signals/moves.ts';
import { squareSet } from './wiring.ts';

/** An arbiter's further inputs. `favoured` squares count as the killer's target does. */
export type PreferencePorts = {
  favoured?: typeof SquareSet;
  merits?: Shape<Vec<UInt>>;
  unordered?: typeof Bool;
};
type Preferences = ValuesOf<PreferencePorts>;

export function preferencePorts(on: OrderingOptions): PreferencePorts {
  return {
    ...(laterFavourites(on).length > 0 && { favoured: SquareSet }),
    ...(meritBits(on) > 0 && { merits: Vec(SQUARE_NAMES, UInt(meritBits(on))) }),
    ...(on.unordered && { unordered: Bool }),
  };
}

/** Best first. There is no runner-up without a killer. */
function favouritesOf({ killer, runnerUp, refutation }: Wanted): Killer[] {
  const second = runnerUp && Killer.of({ ...runnerUp, valid: runnerUp.valid.and(killer.valid) });
  return [killer, second, refutation].filter((favourite) => favourite !== undefined);
}

/** The best favourite whose target `fits`, if there is one. */
export function bestFavourite(wanted: Wanted, fits: (target: Square) => Bool): Killer {
  return favouritesOf(wanted).reduceRight((later, each) => mux(each.valid.and(fits(each.to)), each, later));
}

/** What a victim's arbiter is told. A favourite's merit is the number of places after it. */
export function preferencesOf(m: ModuleBuilder, on: OrderingOptions, wanted: Wanted): Preferences {
  if (meritBits(on) === 0) return wanted.unordered ? { unordered: wanted.unordered } : {};
  const Merit = UInt(meritBits(on));
  const targets = favouritesOf(wanted).map(({ to, valid }, place) =>
    decoder(m, `favourite_${place}`, to, valid),
  );
  const merits = SQUARES.map((square) =>
    choose(
      Merit,
      targets.map((isTarget, place) => [isTarget(square), targets.length - 1 - place] as const),
      wanted.levels?.at(square) ?? 0,
    ),
  );
  const favoured = squareSet((square) => any(targets.slice(1).map((isTarget) => isTarget(square))));
  return { merits: Vec(SQUARE_NAMES, Merit).of(merits), ...(targets.length > 1 && { favoured }) };
}

type ArbiterPorts = Preferences & { readonly board: Board };

/** Widens the killer's square to the empty ones that are favoured. */
export function withFavoured({ favoured, board }: ArbiterPorts, isKiller: Selection): Selection {
  if (!favoured) return isKiller;
  return (square) => isKiller(square).or(favoured.bit(square).and(board.at(square).kind.is('none')));
}

/** With no order, every square that may ask at all has the same rank. */
export function levelled({ unordered }: Preferences, rank: UInt): UInt {
  return unordered ? mux(unordered.and(rank.any()), 1, rank) : rank;
}

/** Puts an empty square's merit below its priority. */
export function withMerits(m: ModuleBuilder, { merits, board }: ArbiterPorts, priorities: UInt[]): UInt[] {
  if (!merits) return priorities;
  return priorities.map((priority, square) => {
    const counts = priority.any().and(board.at(square).kind.is('none'));
    return m.wire(
      `standing_${SQUARE_NAMES[square]}`,
      pack([mux(counts, merits.at(square), 0), priority]).asUInt(),
    );
  });
}
