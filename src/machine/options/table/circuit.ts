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
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { Score, Square } from '../../signals/chess.ts';
import { erasableMemory } from '../../signals/erasableMemory.ts';
import { FIFTY_MOVES } from '../../signals/job.ts';
import { Ply, shorten, ShortMove } from '../../signals/moves.ts';
import { defineCircuit, type OptionContext, SERVICE_PORTS, type Services } from '../circuit.ts';

type Settings = {
  entries: number;
  keyBits?: number;
  spares?: boolean;
  quiescence?: boolean;
  reduceFrom?: number;
};

const keyOf = ({ keyBits }: Settings): 'key' | 'longKey' => (keyBits === 48 ? 'longKey' : 'key');
/** The side to move and the castling rights have the key's lowest bits. */
const EN_PASSANT_SHIFT = 5;

const Bound = Enum('Bound', ['none', 'upper', 'lower', 'exact']);

/** An age comes round again after so few searches, by when nearly all its entries have been replaced. */
const AGE_BITS = 2;

const fixedFields = { bound: Bound, score: Score, move: ShortMove };
type Finding = Struct<typeof fixedFields & { depth: Shape<UInt>; age: Shape<UInt> }>;

const erasing = { erase: Bool, erasedSquare: Square };
type TableMemory = ModuleDefinition<
  typeof erasing & { key: Shape<Bits>; store: Shape<Bool>; storedKey: Shape<Bits>; stored: Shape<Finding> },
  { isTaken: Shape<Bool>; hit: Shape<Bool>; found: Shape<Finding> }
>;

function tableMemory({ entries, spares }: Settings, Key: Shape<Bits>, stackPlies: number): TableMemory {
  const Finding = Struct({ ...fixedFields, depth: Ply(stackPlies), age: UInt(spares ? AGE_BITS : 0) });
  const indexBits = bitsFor(entries - 1);
  const Entry = Struct({ finding: Finding, lock: UInt(Key.width - indexBits) });
  const indexOf = (key: Bits): UInt => key.slice(0, indexBits);
  const lockOf = (key: Bits): UInt => key.slice(indexBits, Key.width - indexBits);
  return defineModule('table_memory', {
    doc: 'The entries of the transposition table. Only those of the current generation count.',
    inputs: { ...erasing, key: Key, store: Bool, storedKey: Key, stored: Finding },
    outputs: { isTaken: Bool, hit: Bool, found: Finding },
    portDocs: { isTaken: "The entry for the last cycle's key is in use.", hit: 'It is in use for that key.' },
    body(m, io) {
      const memory = erasableMemory(m, 'entries', Entry, entries, {
        erase: io.erase,
        square: io.erasedSquare,
      });
      memory.write(io.store, indexOf(io.storedKey), {
        finding: { ...io.stored, bound: mux(io.erase, 'none', io.stored.bound) },
        lock: lockOf(io.storedKey),
      });
      const { word: entry, isCurrent } = memory.read('entry', indexOf(io.key), io.erase.or(io.store).not());
      const { inUse } = m.name({ inUse: isCurrent.and(entry.finding.bound.isNot('none')) });
      io.found.set(entry.finding);
      io.isTaken.set(inUse);
      io.hit.set(inUse.and(entry.lock.eq(lockOf(io.key))));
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

type Asked = OptionContext & Pick<Services, 'steering' | 'progress' | 'age'>;
type Memory = ValuesOf<TableMemory['inputs']> & ValuesOf<TableMemory['outputs']>;

/** Puts the hash move first. Gives it, and the last move that has beaten alpha. */
function orderMoves(context: Asked, { hit, found }: Memory): Record<'hashMove' | 'goodMove', ShortMove> {
  const { m, step, node, appraising, offer, steering } = context;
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
  const isChoosing = context.during.selecting.or(context.weighsChild);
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
  context.facts.seeksHashMove.set(turn.is('sought'));
  steering.refuseMove(equal(shorten(offer), hashMove).xor(turn.is('sought')));
  steering.rewind(restarts);
  return { hashMove, goodMove };
}

/** Whether the node is to leave its entry alone. That is decided on entry, while the entry is at hand. */
function sparesEntry(context: Asked, { isTaken, hit, found }: Memory): Bool {
  const { m, node, is, age } = context;
  const { spared } = m.regs({ spared: Bool }, { reset: false });
  const isWorthMore = isTaken
    .and(found.age.eq(age.truncate(AGE_BITS)), found.depth.gt(node.depth))
    .and(is.atHorizon.or(hit.not()));
  const decides = context.appraising.or(context.during.standingPat);
  context.frameField('spared', spared, { fresh: false, next: mux(decides, isWorthMore, spared) });
  return spared;
}

/** The entry is written in the cycle after its node has left. */
function store(context: Asked, settings: Settings, memory: Memory, height: Score): void {
  const { m, node, is, during } = context;
  const { hashMove, goodMove } = orderMoves(context, memory);
  const hasWorked =
    settings.quiescence === true && context.progress.now.movesTried.any().unless(context.inCheck);
  const stores = context.strobes.leave
    .and(is.searching, during.selecting.or(during.backingUp), is.atHorizon.not().or(hasWorked))
    .unless(context.facts.isListedRoot, settings.spares === true && sparesEntry(context, memory));
  const value = m.delay('leftValue', context.value);
  const move = m.delay('leftMove', goodMove);
  memory.store.set(m.delay('stores', stores));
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
    move: settings.spares ? mux(isMove(move), move, m.delay('leftHashMove', hashMove)) : move,
    depth: m.delay('leftDepth', node.depth),
    age: settings.spares ? context.age.truncate(AGE_BITS) : 0,
  });
}

/** A node leaves what it found for any other with the same position. */
export const circuit = defineCircuit({
  asks: (settings: Settings) => [
    ...([keyOf(settings), 'enPassant', 'loading', 'steering'] as const),
    ...(settings.spares ? (['age'] as const) : []),
    ...(settings.quiescence ? (['progress'] as const) : []),
  ],
  tells: ['seeksHashMove'],
  build(context, settings: Settings) {
    const { m, job, step, node, is, during, appraising, loading, enPassant } = context;
    const { enters, leave } = context.strobes;
    const Key = SERVICE_PORTS[keyOf(settings)];
    const passed = mux(enPassant.possible, pack([enPassant]), 0)
      .extend(Key.width)
      .shl(EN_PASSANT_SHIFT);
    const { tableKey } = m.name({ tableKey: context[keyOf(settings)].xor(passed) });
    const memory = m.instance('memory', tableMemory(settings, Key, context.stackPlies), {
      erase: loading.valid.and(is.searching).unless(job.keepTables),
      erasedSquare: loading.square,
      key: tableKey,
      storedKey: m.delay('leftKey', tableKey),
    });
    const { hit, found } = memory;
    const { height } = m.name({ height: job.rootPly.addWide(step.ply).extend(16).asSInt() });
    store(context, settings, memory, height);

    // A node has waited two cycles for the generator, so there is time for a register after the memory.
    const recalledScore = m.delay('recalledScore', shifted(found.score, height.neg()));
    const fits = found.bound
      .is('exact')
      .or(found.bound.is('lower').and(recalledScore.ge(node.beta)))
      .or(found.bound.is('upper').and(recalledScore.le(node.alpha)));
    const { willDo } = m.name({
      willDo: hit
        .and(fits, found.depth.ge(node.depth), node.clock.addWide(node.depth).lt(FIFTY_MOVES))
        .unless(is.atRoot, context.facts.isPrincipal),
    });
    const { settled } = m.name({ settled: appraising.and(willDo) });

    const { quiescence, reduceFrom } = settings;
    // Only in its first cycle, since standing pat may then raise alpha.
    const recalled =
      quiescence &&
      m.wire('recalled', during.standingPat.and(m.delay('justEntered', enters), willDo).unless(is.isLast));
    const lacksMove = is.searching.and(enters).unless(is.atRoot, hit.and(isMove(found.move)));
    return {
      appraisals: [{ if: settled, do: leave, goto: 'backUp' }],
      holds: quiescence ? hit : hit.unless(is.atHorizon),
      scores: [[settled, recalledScore]],
      recalls: recalled ? [recalled, recalledScore] : undefined,
      ownDepth: (depth) =>
        reduceFrom ? mux(lacksMove.and(depth.resize(6).ge(reduceFrom)), depth.sub(1), depth) : depth,
    };
  },
});
