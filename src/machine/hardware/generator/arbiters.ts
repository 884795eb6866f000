/** The two comparator trees, and the tables that turn a priority rule into their inputs. */
import { arbiter, bitsFor, Bool, defineModule, mux, Struct, UInt } from '../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition, ValueOf } from '../../../compiler/hdl/index.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { SQUARE_NAMES, type SquareName } from '../../chess/squares.ts';
import type { PriorityRule } from '../../parts/priorityRule.ts';
import { Board, byKind, Square, SquareSet } from '../../parts/signals.ts';
import { decoder } from '../geometry.ts';

/** Which of the mover's men may go to a victim. */
export const Movers = Struct({ king: Bool, others: Bool });
export type Movers = ValueOf<typeof Movers>;

const candidates = { board: Board, killer: Square, hasKiller: Bool };
const choice = { found: Bool, square: Square };

/** Null for a square that can never be chosen. */
type Rank = (square: SquareName, piece: PieceKind | null, killer: boolean) => number | null;

/** Each square's input to a tree: 0 unless it is asking, and otherwise one more than the rule's priority. */
function priorities(
  m: ModuleBuilder,
  io: { board: Board; killer: Square; hasKiller: Bool },
  asking: SquareSet,
  rank: Rank,
): UInt[] {
  const key = (...candidate: Parameters<Rank>): number => (rank(...candidate) ?? -1) + 1;
  const keys = SQUARE_NAMES.flatMap((name) =>
    [null, ...PIECE_KINDS].flatMap((piece) => [key(name, piece, false), key(name, piece, true)]),
  );
  const Key = UInt(bitsFor(Math.max(...keys)));
  const isKiller = decoder(m, 'killer', io.killer, io.hasKiller);
  return SQUARE_NAMES.map((name, square) => {
    const table = (killer: boolean): UInt =>
      byKind(io.board.at(square).kind, Key, (piece) => key(name, piece, killer));
    return m.wire(
      `priority_${name}`,
      mux(asking.bit(square), mux(isKiller(square), table(true), table(false)), 0),
    );
  });
}

type VictimArbiter = ModuleDefinition<
  typeof candidates & { forKing: typeof SquareSet; forOthers: typeof SquareSet },
  typeof choice & { movers: typeof Movers }
>;

export function victimArbiter(rule: PriorityRule): VictimArbiter {
  return defineModule('victim_arbiter', {
    doc: 'Picks the victim with the highest priority, and says who may go there.',
    inputs: { ...candidates, forKing: SquareSet, forOthers: SquareSet },
    outputs: { ...choice, movers: Movers },
    body(m, io) {
      const { asking } = m.name({ asking: io.forKing.or(io.forOthers) });
      const keys = priorities(m, io, asking, (square, piece, killer) =>
        piece === 'king' ? null : rule.victim({ square, piece, killer: killer && piece === null }),
      );
      const movers = keys.map((_, square) =>
        Movers.of({ king: io.forKing.bit(square), others: io.forOthers.bit(square) }),
      );
      const { found, index, payload } = arbiter(m, 'tree', keys, movers);
      io.found.set(found);
      io.square.set(index);
      io.movers.set(payload);
    },
  });
}

type AggressorArbiter = ModuleDefinition<typeof candidates & { asking: typeof SquareSet }, typeof choice>;

export function aggressorArbiter(rule: PriorityRule): AggressorArbiter {
  return defineModule('aggressor_arbiter', {
    doc: 'Picks the aggressor with the highest priority.',
    inputs: { ...candidates, asking: SquareSet },
    outputs: choice,
    body(m, io) {
      const keys = priorities(m, io, io.asking, (square, piece, killer) =>
        piece === null ? null : rule.aggressor({ square, piece, killer }),
      );
      const { found, index } = arbiter(m, 'tree', keys);
      io.found.set(found);
      io.square.set(index);
    },
  });
}
