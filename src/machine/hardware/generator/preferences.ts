/** How the orderings beyond the simple killer reach an arbiter. With none of them on, this adds nothing. */
import { any, Bool, choose, mux, pack, Struct, UInt, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, Shape } from '../../../compiler/hdl/index.ts';
import { SQUARE_NAMES, SQUARES } from '../../chess/squares.ts';
import type { Wanted } from '../../parts/generatorPorts.ts';
import { laterFavourites, meritBits, type OrderingOptions } from '../../parts/orderings.ts';
import { Killer } from '../../parts/shapes.ts';
import { SquareSet, type Board, type Square } from '../../parts/signals.ts';
import { decoder, type Selection } from '../geometry.ts';
import { onlyWith } from '../optional.ts';
import { squareSet } from './wiring.ts';

/** An arbiter's further inputs. `favoured` squares count as the killer's target does. */
export type PreferencePorts = {
  favoured: typeof SquareSet;
  merits: Shape<Vec<UInt>>;
  unordered: typeof Bool;
};
export type Preferences = Pick<Struct<PreferencePorts>, keyof PreferencePorts>;

const hasLaterFavourites = (on: OrderingOptions): boolean => laterFavourites(on).length > 0;

export function preferencePorts(on: OrderingOptions): PreferencePorts {
  return {
    ...onlyWith(hasLaterFavourites(on), { favoured: SquareSet }),
    ...onlyWith(meritBits(on), { merits: Vec(SQUARE_NAMES, UInt(meritBits(on))) }),
    ...onlyWith(on.unordered, { unordered: Bool }),
  };
}

/** Best first. There is no runner-up without a killer. */
function favouritesOf(on: OrderingOptions, wanted: Wanted): Killer[] {
  const later = laterFavourites(on).map((name) =>
    name === 'runnerUp'
      ? Killer.of({ ...wanted.runnerUp, valid: wanted.runnerUp.valid.and(wanted.killer.valid) })
      : wanted[name],
  );
  return [wanted.killer, ...later];
}

/** The best favourite whose target `fits`, if there is one. */
export function bestFavourite(on: OrderingOptions, wanted: Wanted, fits: (target: Square) => Bool): Killer {
  return favouritesOf(on, wanted).reduceRight((later, each) =>
    mux(each.valid.and(fits(each.to)), each, later),
  );
}

/** What a victim's arbiter is told. A favourite's merit is the number of places after it. */
export function preferencesOf(m: ModuleBuilder, on: OrderingOptions, wanted: Wanted): Preferences {
  if (meritBits(on) === 0) return onlyWith(on.unordered, { unordered: wanted.unordered }) as Preferences;
  const Merit = UInt(meritBits(on));
  const targets = favouritesOf(on, wanted).map(({ to, valid }, place) =>
    decoder(m, `favourite_${place}`, to, valid),
  );
  const merits = SQUARES.map((square) =>
    choose(
      Merit,
      targets.map((isTarget, place) => [isTarget(square), targets.length - 1 - place] as const),
      on.history ? wanted.levels.at(square) : 0,
    ),
  );
  const favoured = squareSet((square) => any(targets.slice(1).map((isTarget) => isTarget(square))));
  return {
    merits: preferencePorts(on).merits.of(merits),
    ...onlyWith(hasLaterFavourites(on), { favoured }),
  } as Preferences;
}

type ArbiterPorts = Preferences & { readonly board: Board };

/** Widens the killer's square to the empty ones that are favoured. */
export function withFavoured(on: OrderingOptions, io: ArbiterPorts, isKiller: Selection): Selection {
  if (!hasLaterFavourites(on)) return isKiller;
  return (square) => isKiller(square).or(io.favoured.bit(square).and(io.board.at(square).kind.is('none')));
}

/** With no order, every square that may ask at all has the same rank. */
export function levelled(on: OrderingOptions, io: Pick<Preferences, 'unordered'>, rank: UInt): UInt {
  return on.unordered ? mux(io.unordered.and(rank.any()), 1, rank) : rank;
}

/** Puts an empty square's merit below its priority. */
export function withMerits(
  m: ModuleBuilder,
  on: OrderingOptions,
  io: ArbiterPorts,
  priorities: UInt[],
): UInt[] {
  if (meritBits(on) === 0) return priorities;
  return priorities.map((priority, square) => {
    const counts = priority.any().and(io.board.at(square).kind.is('none'));
    return m.wire(
      `standing_${SQUARE_NAMES[square]}`,
      pack([mux(counts, io.merits.at(square), 0), priority]).asUInt(),
    );
  });
}
