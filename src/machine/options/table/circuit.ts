import {
  bitsFor,
  Bool,
  choose,
  defineModule,
  Enum,
  equal,
  mux,
  pack,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { Bits, ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { Score, Square } from '../../signals/chess.ts';
import { FIFTY_MOVES } from '../../signals/job.ts';
import { Ply, shorten, ShortMove } from '../../signals/moves.ts';
import { defineCircuit, SERVICE_PORTS } from '../circuit.ts';

type Settings = { entries: number; keyBits?: number };

const keyOf = ({ keyBits }: Settings): 'key' | 'longKey' => (keyBits === 48 ? 'longKey' : 'key');
/** The side to move and the castling rights have the key's lowest bits. */
const EN_PASSANT_SHIFT = 5;

const Bound = Enum('Bound', ['none', 'upper', 'lower', 'exact']);

const fixedFields = { bound: Bound, score: Score, move: ShortMove };
type Finding = Struct<typeof fixedFields & { depth: Shape<UInt> }>;

const erasing = { erase: Bool, erasedSquare: Square };
type TableMemory = ModuleDefinition<
  typeof erasing & { key: Shape<Bits>; store: Shape<Bool>; storedKey: Shape<Bits>; stored: Shape<Finding> },
  { hit: Shape<Bool>; found: Shape<Finding> }
>;

function tableMemory(entries: number, Key: Shape<Bits>, stackPlies: number): TableMemory {
  const Finding = Struct({ ...fixedFields, depth: Ply(stackPlies) });
  const indexBits = bitsFor(entries - 1);
  const Generation = UInt(indexBits - Square.width);
  const Entry = Struct({ finding: Finding, lock: UInt(Key.width - indexBits), generation: Generation });
  const indexOf = (key: Bits): UInt => key.slice(0, indexBits);
  const lockOf = (key: Bits): UInt => key.slice(indexBits, Key.width - indexBits);
  return defineModule('table_memory', {
    doc: `A search empties the table by starting a new generation, since only the current one's entries count. It also
      erases 64 entries while its position loads, so an entry is gone before its generation's number comes round again.`,
    inputs: { ...erasing, key: Key, store: Bool, storedKey: Key, stored: Finding },
    outputs: { hit: Bool, found: Finding },
    portDocs: { hit: "The table has the last cycle's key." },
    body(m, io) {
      // It moves on only when all 64 are erased, and a reset leaves it alone: either could bring old entries back.
      const generation = m.reg('generation', Generation, { init: 0, reset: false });
      if (Generation.width > 0)
        m.when(io.erase.and(io.erasedSquare.all()), () => generation.set(generation.add(1)));

      const memory = m.memory('entries', Entry, entries, { blockRam: true });
      const { writes } = m.name({ writes: io.erase.or(io.store) });
      m.when(writes, () =>
        memory.write(mux(io.erase, pack([io.erasedSquare, generation]).asUInt(), indexOf(io.storedKey)), {
          finding: { ...io.stored, bound: mux(io.erase, 'none', io.stored.bound) },
          lock: lockOf(io.storedKey),
          generation,
        }),
      );
      const entry = memory.read('entry', indexOf(io.key), writes.not());
      io.found.set(entry.finding);
      io.hit.set(
        entry.finding.bound.isNot('none').and(entry.generation.eq(generation), entry.lock.eq(lockOf(io.key))),
      );
    },
  });
}

/**
 * The hash move is never made on trust. The generator's offers are dropped until it comes, and after it the node's
 * moves start again without it.
 */
const Turn = Enum('HashMove', ['past', 'sought', 'made']);
const Ordering = Struct({ turn: Turn, hashMove: ShortMove, goodMove: ShortMove });

const isMove = ({ from, to }: ShortMove): Bool => from.ne(to);

/** Takes a mate so many plies further from zero. Other scores stay as they are. */
function shifted(score: Score, plies: Score): Score {
  const shift = choose(
    Score,
    [
      [score.gt(MAX_STATIC_SCORE), plies],
      [score.lt(-MAX_STATIC_SCORE), plies.neg()],
    ],
    0,
  );
  return score.add(shift);
}

/** A node above the horizon leaves what it found for any other with the same position. */
export const circuit = defineCircuit({
  asks: (settings: Settings) => [keyOf(settings), 'enPassant', 'loading', 'steering'],
  build(context, settings: Settings) {
    const { m, job, step, node, is, during, appraising, offer, loading, enPassant } = context;
    const { leave } = context.strobes;
    const Key = SERVICE_PORTS[keyOf(settings)];
    const passed = mux(enPassant.possible, pack([enPassant]), 0)
      .extend(Key.width)
      .shl(EN_PASSANT_SHIFT);
    const { tableKey } = m.name({ tableKey: context[keyOf(settings)].xor(passed) });
    const memory = m.instance('memory', tableMemory(settings.entries, Key, context.stackPlies), {
      erase: loading.valid.and(is.searching).unless(job.keepTables),
      erasedSquare: loading.square,
      key: tableKey,
    });
    const { hit, found } = memory;
    const { height } = m.name({ height: job.rootPly.addWide(step.ply).extend(16).asSInt() });

    // A node has waited two cycles for the generator, so there is time for a register after the memory.
    const recalledScore = m.delay('recalledScore', shifted(found.score, height.neg()));
    const fits = found.bound
      .is('exact')
      .or(found.bound.is('lower').and(recalledScore.ge(node.beta)))
      .or(found.bound.is('upper').and(recalledScore.le(node.alpha)));
    const { settled } = m.name({
      settled: appraising
        .and(hit, fits, found.depth.ge(node.depth), node.clock.addWide(node.depth).lt(FIFTY_MOVES))
        .unless(is.atRoot),
    });

    const { ordering } = m.regs({ ordering: Ordering }, { reset: false });
    const { turn, hashMove } = ordering;
    const { learnsMove, goodMove, restarts } = m.name({
      learnsMove: appraising.and(hit, isMove(found.move)),
      goodMove: mux(
        context.weighsChild.and(context.childScore.gt(node.alpha)),
        shorten(context.tried),
        ordering.goodMove,
      ),
      restarts: turn.is('made').or(turn.is('sought').and(context.exhausted)),
    });
    const isChoosing = during.selecting.or(context.weighsChild);
    context.frameField('ordering', ordering, {
      fresh: Ordering.zero,
      next: {
        turn: choose(
          Turn,
          [
            [learnsMove, 'sought'],
            [restarts.and(isChoosing), 'past'],
            [turn.is('sought').and(step.make), 'made'],
          ],
          turn,
        ),
        hashMove: mux(learnsMove, found.move, hashMove),
        goodMove,
      },
    });

    // The entry is written in the cycle after its node has left.
    const value = m.delay('leftValue', context.value);
    const move = m.delay('leftMove', goodMove);
    memory.store.set(
      m.delay('stores', leave.and(is.searching, during.selecting.or(during.backingUp)).unless(is.atHorizon)),
    );
    memory.storedKey.set(m.delay('leftKey', tableKey));
    memory.stored.set({
      bound: choose(
        Bound,
        [
          [value.ge(m.delay('leftBeta', node.beta)), 'lower'],
          [isMove(move), 'exact'],
        ],
        'upper',
      ),
      score: shifted(value, m.delay('leftHeight', height)),
      move,
      depth: m.delay('leftDepth', node.depth),
    });

    context.steering.refuseMove(equal(shorten(offer), hashMove).xor(turn.is('sought')));
    context.steering.rewind(restarts);
    return { appraisals: [{ if: settled, do: leave, goto: 'backUp' }], scores: [[settled, recalledScore]] };
  },
});
