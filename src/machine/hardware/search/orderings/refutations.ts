import { Bool, defineModule, mux, recordOf } from '../../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../../compiler/hdl/index.ts';
import { COLOURS } from '../../../chess/pieces.ts';
import { bySide, Side, Square } from '../../../signals/chess.ts';
import { Killer, Move, ShortMove, Step } from '../../../signals/moves.ts';
import { asOnEntry } from './asOnEntry.ts';

const inputs = {
  ...{ erase: Bool, erasedSquare: Square, store: Bool, move: ShortMove },
  ...{ turn: Side, nextMove: Move, lastMove: Move },
};

export function refutationTable(
  stackPlies: number,
): ModuleDefinition<typeof inputs & { step: Shape<Step> }, { refutation: typeof Killer }> {
  return defineModule('refutations', {
    doc: "For each side and square, the reply that last refuted the opponent's move there.",
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs: { refutation: Killer },
    portDocs: { nextMove: 'The move that a make would make.', lastMove: 'The move that led here.' },
    body(m, { erase, erasedSquare, store, move, turn, nextMove, lastMove, step, refutation }) {
      // The root, and a node after a pass, have no move to refute.
      const { followsMove } = m.regs({ followsMove: Bool }, { reset: false });
      m.when(step.start.or(step.make), () => followsMove.set(step.make.and(nextMove.piece.isNot('none'))));
      const { learns } = m.name({ learns: store.and(step.ply.ne(0), lastMove.piece.isNot('none')) });

      const replies = recordOf(COLOURS, (colour) => {
        const table = m.memory(`${colour}_replies`, Killer, 64, { blockRam: true });
        const writes = m.wire(`${colour}_writes`, erase.or(learns.and(turn.is(colour))));
        m.when(writes, () =>
          table.write(mux(erase, erasedSquare, lastMove.to), { from: move.from, to: move.to, valid: store }),
        );
        return table.read(`${colour}_reply`, nextMove.to, step.make.unless(writes));
      });
      const found = mux(
        followsMove,
        bySide(turn, (colour) => replies[colour]),
        Killer.zero,
      );
      refutation.set(asOnEntry(m, step, m.wire('found', found)));
    },
  });
}
