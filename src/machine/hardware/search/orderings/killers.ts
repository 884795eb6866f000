import {
  bitsFor,
  Bool,
  choose,
  defineModule,
  equal,
  mux,
  Struct,
  UInt,
} from '../../../../compiler/hdl/index.ts';
import type { ModuleDefinition, Shape, ValueOf } from '../../../../compiler/hdl/index.ts';
import { MAX_CUT_OFFS } from '../../../moveOrder/orderings.ts';
import { Square } from '../../../signals/chess.ts';
import { Killer, Ply, ShortMove, Step } from '../../../signals/moves.ts';
import { asOnEntry } from './asOnEntry.ts';

const inputs = { erase: Bool, erasedPly: Square, store: Bool, move: ShortMove };
type Inputs = typeof inputs & { step: Shape<Step> };

function nextPly(stackPlies: number, { start, make, unmake, ply }: Step): UInt {
  return choose(
    Ply(stackPlies),
    [
      [start, 0],
      [make, ply.add(1)],
      [unmake, ply.sub(1)],
    ],
    ply,
  );
}

export function killerTable(stackPlies: number): ModuleDefinition<Inputs, { killer: typeof Killer }> {
  return defineModule('killers', {
    doc: 'One killer move a ply. They are erased while the 64 squares of a position load, which costs no time.',
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs: { killer: Killer },
    body(m, { erase, erasedPly, store, move, step, killer }) {
      const { ply } = step;
      const table = m.memory('moves', Killer, 2 ** ply.width, { blockRam: true });
      const { writes } = m.name({ writes: erase.or(store) });
      m.when(writes, () =>
        table.write(mux(erase, erasedPly.truncate(ply.width), ply), {
          from: move.from,
          to: move.to,
          valid: erase.not(),
        }),
      );
      // A killer is stored as its node is left, so never while another is entered.
      const enters = step.start.or(step.make).unless(writes);
      killer.set(asOnEntry(m, step, table.read('entered', mux(step.start, 0, ply.add(1)), enters)));
    },
  });
}

const Counted = Struct({ move: Killer, cutOffs: UInt(bitsFor(MAX_CUT_OFFS)) });
const Pair = Struct({ first: Counted, second: Counted });

function counted({ move, cutOffs }: ValueOf<typeof Counted>): ValueOf<typeof Counted> {
  return Counted.of({ move, cutOffs: mux(cutOffs.eq(MAX_CUT_OFFS), cutOffs, cutOffs.add(1)) });
}

export function countingKillerTable(
  stackPlies: number,
): ModuleDefinition<Inputs, { killer: typeof Killer; runnerUp: typeof Killer }> {
  return defineModule('killers', {
    doc: `Two killer moves a ply, each with a count of its cut-offs. A newcomer takes the second place, and goes
      first once it has cut off more often.`,
    inputs: { ...inputs, step: Step(stackPlies) },
    outputs: { killer: Killer, runnerUp: Killer },
    body(m, { erase, erasedPly, store, move: { from, to }, step, killer, runnerUp }) {
      const { ply } = step;
      const table = m.memory('pairs', Pair, 2 ** ply.width, { blockRam: true });
      const { first, second } = table.read('current', nextPly(stackPlies, step));
      const move = Killer.of({ from, to, valid: true });
      const { challenger } = m.name({
        challenger: counted(Counted.of({ move, cutOffs: mux(equal(move, second.move), second.cutOffs, 0) })),
      });
      const pair = choose(
        Pair,
        [
          [erase, Pair.zero],
          [equal(move, first.move), { first: counted(first), second }],
          [challenger.cutOffs.gt(first.cutOffs), { first: challenger, second: first }],
        ],
        { first, second: challenger },
      );
      m.when(erase.or(store), () => table.write(mux(erase, erasedPly.truncate(ply.width), ply), pair));
      killer.set(first.move);
      runnerUp.set(second.move);
    },
  });
}
