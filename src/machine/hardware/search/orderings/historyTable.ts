import { Bool, choose, defineModule, lookup, mux, recordOf, UInt } from '../../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape } from '../../../../compiler/hdl/index.ts';
import { COLOURS } from '../../../chess/pieces.ts';
import { HISTORY_BITS } from '../../../moveOrder/orderings.ts';
import { Level, Levels } from '../../../ports/generatorPorts.ts';
import { bySide, Side, Square } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { Ply, Step } from '../../../signals/moves.ts';
import { asOnEntry } from './asOnEntry.ts';

const Count = UInt(HISTORY_BITS);
const inputs = { erase: Bool, erasedSquare: Square, store: Bool, turn: Side, lastTarget: Square };

/** How many bits a count needs. */
function levelOf(count: UInt): UInt {
  const bits = count.bits().map((bit, place) => [bit, place + 1] as const);
  return choose(Level, bits.reverse(), 0);
}

export function historyTable(
  stackPlies: number,
): ModuleDefinition<typeof inputs & { depth: Shape<UInt>; step: Shape<Step> }, { levels: typeof Levels }> {
  const squares = Array.from({ length: stackPlies }, (_, depth) => depth * depth);
  return defineModule('history_table', {
    doc: `For each side and square, a count of the cut-offs by quiet moves there. The counts are in block RAM. Their
      levels are in registers, since the victim arbiter needs all 64 at once.`,
    inputs: { ...inputs, depth: Ply(stackPlies), step: Step(stackPlies) },
    outputs: { levels: Levels },
    portDocs: {
      lastTarget: 'Of the move that an unmake would take back.',
      store: 'The move last taken back has cut off, in a node of this `depth`.',
    },
    body(m, { erase, erasedSquare, store, turn, lastTarget, depth, step, levels }) {
      // A move's count is read as the move is taken back, so it is at hand if the move then cuts off.
      const { target } = m.regs({ target: Square }, { reset: false });
      m.when(step.unmake, () => target.set(lastTarget));
      const { count } = m.wires({ count: Count });
      const { written, level } = m.name({ written: mux(erase, erasedSquare, target), level: levelOf(count) });
      const isWritten = decoder(m, 'written', written);

      const sides = recordOf(COLOURS, (colour) => {
        const writes = m.wire(`${colour}_writes`, erase.or(store.and(turn.is(colour))));
        const counts = m.memory(`${colour}_counts`, Count, 64, { blockRam: true });
        const live = m.reg(`${colour}_levels`, Levels, { init: Levels.zero, reset: false });
        m.when(writes, () => {
          counts.write(written, count);
          for (let square = 0; square < 64; square++)
            m.when(isWritten(square), () => live.at(square).set(level));
        });
        return { live, count: counts.read(`${colour}_count`, lastTarget, step.unmake.unless(writes)) };
      });

      const sum = m.wire(
        'sum',
        bySide(turn, (colour) => sides[colour].count).addWide(lookup(depth, Count, squares)),
      );
      count.set(
        choose(
          Count,
          [
            [erase, 0],
            [sum.bit(HISTORY_BITS), 2 ** HISTORY_BITS - 1],
          ],
          sum.truncate(HISTORY_BITS),
        ),
      );
      levels.set(
        asOnEntry(
          m,
          step,
          m.wire(
            'live',
            bySide(turn, (colour) => sides[colour].live),
          ),
        ),
      );
    },
  });
}
