/** How the orderings beyond the simple killer reach an arbiter. With none of them on, this adds nothing. */
import { Bool, choose, mux, UInt, Vec } from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, Shape } from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import { SQUARE_NAMES } from '../../chess/squares.ts';
import { laterFavourites, meritBits, type OrderingOptions } from '../../moveOrder/orderings.ts';
import type { Wanted } from '../../ports/generatorPorts.ts';
import { SquareSet, type Square } from '../../signals/chess.ts';
import { decoder } from '../../signals/geometry.ts';
import { Killer } from '../../signals/moves.ts';
import { eachSquare } from '../../signals/squareSets.ts';

/** An arbiter's further inputs. `favoured` squares count as the killer's target does. */
export type PreferencePorts = {
  favoured?: typeof SquareSet;
  merits?: Shape<Vec<UInt>>;
  unordered?: typeof Bool;
};
export type Preferences = ValuesOf<PreferencePorts>;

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
  const { merits } = eachSquare(m, 'merit', ({ square }) => ({
    merits: choose(
      Merit,
      targets.map((target, place) => [target.bit(square), targets.length - 1 - place] as const),
      wanted.levels?.at(square) ?? 0,
    ),
  }));
  return { merits, ...(targets.length > 1 && { favoured: targets.slice(1).reduce((a, b) => a.or(b)) }) };
}
