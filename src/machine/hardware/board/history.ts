/** The game's moves before the root, as they arrive from the link: the latest first. */
import { Bool, mux, Struct, UInt, type ModuleBuilder, type ValueOf } from '../../../compiler/hdl/index.ts';
import { Piece, Square } from '../../signals/chess.ts';
import type { Load } from '../../signals/moves.ts';

/** Moves come after the board and the rights, and at least two cycles apart. */
export const History = Struct({ length: UInt(8), valid: Bool, from: Square, to: Square });
export type History = ValueOf<typeof History>;

const TakenBack = Struct({ valid: Bool, piece: Piece, from: Square, to: Square });

/** Each move again a cycle later, with its piece: a copy of the board in RAM goes back in time to find it. */
export function takenBack(m: ModuleBuilder, load: Load, history: History): ValueOf<typeof TakenBack> {
  const copy = m.memory('earlierBoard', Piece, 64, { blockRam: true });
  const [valid, from, to] = [
    m.delay('recalls', history.valid),
    m.delay('recalledFrom', history.from),
    m.delay('recalledTo', history.to),
  ];
  const { writes } = m.name({ writes: load.place.or(valid) });
  const piece = copy.read('recalledPiece', history.to, writes.not());
  m.when(writes, () => copy.write(mux(valid, from, load.square), mux(valid, piece, load.piece)));
  return TakenBack.of({ valid, piece, from, to });
}
