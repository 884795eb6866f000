import { Bool, choose, defineModule, lookup, mux, recordOf, UInt } from '../../../../compiler/hdl/index.ts';
import type { ModuleBuilder, ModuleDefinition, Shape } from '../../../../compiler/hdl/index.ts';
import { shapeOf } from '../../../../compiler/hdl/shape.ts';
import { COLOURS } from '../../../chess/pieces.ts';
import { bitsNeeded, faded, FadingCount } from '../../../moveOrder/historyCounts.ts';
import { HISTORY_BITS } from '../../../moveOrder/orderings.ts';
import { Level, Levels } from '../../../ports/generatorPorts.ts';
import { bySide, Side, Square } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { Ply, Step } from '../../../signals/moves.ts';
import { eachSquare } from '../../../signals/squareSets.ts';
import { asOnEntry } from './asOnEntry.ts';

const inputs = {
  erase: Bool,
  erasedSquare: Square,
  store: Bool,
  cutsOff: Bool,
  turn: Side,
  lastTarget: Square,
};

interface Counting {
  readonly Count: Shape<UInt>;
  next(m: ModuleBuilder, count: UInt, cutsOff: Bool, depth: UInt): UInt;
  levelOf(count: UInt): UInt;
}

const SUMMING: Counting = {
  Count: UInt(HISTORY_BITS),
  next(m, count, _, depth) {
    const squares = Array.from({ length: 2 ** depth.width }, (_, plies) => plies * plies);
    const sum = m.wire('sum', count.addWide(lookup(depth, UInt(HISTORY_BITS), squares)));
    return mux(sum.bit(HISTORY_BITS), 2 ** HISTORY_BITS - 1, sum.truncate(HISTORY_BITS));
  },
  levelOf: bitsNeeded,
};

const FADING: Counting = {
  Count: FadingCount,
  next: (m, count, cutsOff, depth) => faded(m, 'count', count, cutsOff, depth),
  levelOf(count) {
    // Two levels for each of the top seven bits, told apart by the bit below; and one for the bit below those.
    const places = Array.from({ length: 7 }, (_, step) => FadingCount.width - 1 - step);
    const pairs = places.map(
      (place, step) =>
        [count.bit(place), mux(count.bit(place - 1), Level.of(15 - 2 * step), 14 - 2 * step)] as const,
    );
    return choose(Level, [...pairs, [count.bit(6), 1]], 0);
  },
};

export function historyTable(
  stackPlies: number,
  fades: boolean,
): ModuleDefinition<typeof inputs & { depth: Shape<UInt>; step: Shape<Step> }, { levels: typeof Levels }> {
  const counting = fades ? FADING : SUMMING;
  const { Count } = counting;
  return defineModule('history_table', {
    doc: `For each side and square, a count of the cut-offs by quiet moves there. The counts are in block RAM. Their
      levels are in registers, since the victim arbiter needs all 64 at once.`,
    inputs: { ...inputs, depth: Ply(stackPlies), step: Step(stackPlies) },
    outputs: { levels: Levels },
    portDocs: {
      lastTarget: 'Of the move that an unmake would take back.',
      store: 'The move last taken back is to be counted, in a node of this `depth`.',
    },
    body(m, { erase, erasedSquare, store, cutsOff, turn, lastTarget, depth, step, levels }) {
      // A move's count is read as the move is taken back, so it is at hand when the move is weighed.
      const { target } = m.regs({ target: Square }, { reset: false });
      m.when(step.unmake, () => target.set(lastTarget));
      const { count } = m.wires({ count: Count });
      const { written, level } = m.name({
        written: mux(erase, erasedSquare, target),
        level: counting.levelOf(count),
      });
      const isWritten = decoder(m, 'written', written);

      const sides = recordOf(COLOURS, (colour) => {
        const writes = m.wire(`${colour}_writes`, erase.or(store.and(turn.is(colour))));
        const counts = m.memory(`${colour}_counts`, Count, 64, { blockRam: true });
        m.when(writes, () => counts.write(written, count));
        const { [`${colour}_levels`]: live } = eachSquare(m, `${colour}_square`, ({ square }) => {
          const kept = m.reg('kept', shapeOf(level), { reset: false });
          m.when(writes, () => m.when(isWritten.bit(square), () => kept.set(level)));
          return { [`${colour}_levels`]: kept };
        });
        return { live, count: counts.read(`${colour}_count`, lastTarget, step.unmake.unless(writes)) };
      });

      const before = m.wire(
        'oldCount',
        bySide(turn, (colour) => sides[colour].count),
      );
      count.set(mux(erase, 0, counting.next(m, before, cutsOff, depth)));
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
