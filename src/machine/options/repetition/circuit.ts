import {
  Bits,
  Bool,
  defineModule,
  type ModuleBuilder,
  mux,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import { isIrreversible } from '../../signals/frame.ts';
import { Clock } from '../../signals/job.ts';
import { defineCircuit, SERVICE_PORTS } from '../circuit.ts';

type Settings = { enPassant?: boolean };

/** A place on the trail: a ply, or less than 0, wrapping round, for the game's history. */
const Place = UInt(8);
/** No position can come back in fewer plies. */
const NEAREST = 4;

const inputs = {
  key: SERVICE_PORTS.key,
  earlier: Struct({ valid: Bool, key: SERVICE_PORTS.key }),
  loading: SERVICE_PORTS.loading,
  ...{ descends: Bool, ply: Place, reach: Clock },
};

/**
 * One bit for each of 1,024 classes of key, set by the game's history. A node whose bit is clear need not look past
 * the root, and so most nodes spend no cycle on the history, however long it is.
 */
function mayBeInHistory(m: ModuleBuilder, { key, earlier, loading }: ValuesOf<typeof inputs>): Bool {
  const Word = Bits(16);
  const wordOf = (of: Bits): UInt => of.slice(0, 6);
  const bitOf = (of: Bits): UInt => of.slice(6, 4);
  const marks = m.memory('marks', Word, 64, { blockRam: true });
  const [marking, marked] = [m.delay('marking', earlier.valid), m.delay('marked', earlier.key.truncate(10))];
  const { writesMarks } = m.name({ writesMarks: marking.or(loading.valid) });
  const word = marks.read(
    'marksRead',
    mux(earlier.valid, wordOf(earlier.key), wordOf(key)),
    writesMarks.not(),
  );
  m.when(writesMarks, () =>
    marks.write(
      mux(marking, marked.slice(0, 6), loading.square),
      mux(marking, word.or(Word.of(1).shl(marked.slice(6, 4))), 0),
    ),
  );
  return word.bit(bitOf(key));
}

const keyTrail = defineModule('key_trail', {
  doc: "The keys of the game and of the line. A new node's is compared with them one a cycle, the nearest first.",
  inputs,
  outputs: { isComparing: Bool, isRepeated: Bool },
  portDocs: {
    descends: 'A new node comes next: the root, or a child of this one.',
    reach: 'How many plies back the position could have occurred.',
  },
  body(m, io) {
    const { key, earlier, loading, descends, ply, isComparing, isRepeated } = io;
    const { distance, oldest } = m.regs({ distance: Place, oldest: Place }, { reset: false });
    const trail = m.memory('keys', SERVICE_PORTS.key, 2 ** Place.width, { blockRam: true });
    const { extendsTrail, further } = m.name({
      extendsTrail: descends.or(earlier.valid),
      further: distance.add(2),
    });
    m.when(loading.valid, () => oldest.set(Place.zero.not())).elseWhen(earlier.valid, () =>
      oldest.set(oldest.sub(1)),
    );
    m.when(extendsTrail, () =>
      trail.write(mux(earlier.valid, oldest, ply), mux(earlier.valid, earlier.key, key)),
    );

    // A node's first cycle fetches the nearest key, which is in time for the generator's verdict.
    const { fetched } = m.name({ fetched: mux(isComparing, further, distance) });
    const candidate = trail.read('candidate', ply.sub(fetched), extendsTrail.not());
    const isInReach = (plies: UInt): Bool => plies.le(io.reach.extend(Place.width));
    isRepeated.set(isInReach(distance).and(candidate.eq(key)));
    const hasMore = isInReach(further).and(further.le(ply).or(mayBeInHistory(m, io)));
    isComparing.set(distance.lt(NEAREST).or(hasMore.unless(isRepeated)));
    distance.set(mux(descends, NEAREST - 2, fetched));
  },
});

/** A position that the line or the game has had is a draw. */
export const circuit = defineCircuit({
  asks: ({ enPassant }: Settings) => [
    ...(['key', 'history', 'loading'] as const),
    ...(enPassant ? (['mayTakeEnPassant'] as const) : []),
  ],
  build(context, { enPassant }: Settings) {
    const { m, job, step, is, offer, passes, key, loading } = context;
    const { earlier, length: historyLength } = context.history;
    const { enters, leave } = context.strobes;
    const { reach } = m.regs({ reach: Clock }, { reset: false });
    const rootReach = mux(historyLength.lt(job.clock.extend(8)), historyLength.truncate(7), job.clock);
    const isLastChance = enPassant === true && context.mayTakeEnPassant;
    context.frameField('reach', reach, {
      fresh: mux(step.start, rootReach, mux(passes.or(isIrreversible(offer), isLastChance), 0, reach.add(1))),
      next: reach,
    });

    const trail = m.instance('trail', keyTrail, {
      ...{ key, earlier, loading, descends: step.start.or(step.make) },
      ply: step.ply.extend(Place.width),
      reach: mux(is.searching.unless(is.atRoot), reach, 0),
    });
    const { comparing, repeated } = m.name({ comparing: trail.isComparing, repeated: trail.isRepeated });
    return {
      screens: [{ if: comparing, goto: 'enter' }],
      draws: [{ if: repeated, do: [enters, leave], goto: 'backUp' }],
    };
  },
});
