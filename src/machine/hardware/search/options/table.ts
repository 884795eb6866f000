import { choose, Enum, equal, mux, Struct, type Bool } from '../../../../compiler/hdl/index.ts';
import { FIFTY_MOVES } from '../../../parts/job.ts';
import type { TableSettings } from '../../../parts/searchOptions.ts';
import { shorten, ShortMove } from '../../../parts/shapes.ts';
import { Score } from '../../../parts/signals.ts';
import { MAX_STATIC_SCORE } from '../../../protocol/jobs.ts';
import { perNode, type Context, type Option } from './option.ts';
import { Bound, tableMemory } from './tableMemory.ts';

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
export function table(context: Context, settings: TableSettings): Option {
  const { m, job, step, senses, node, is, during, appraising, offer } = context;
  const { leave } = context.strobes;
  const memory = m.instance('memory', tableMemory(settings, context.sizes.stackPlies), {
    erase: senses.loading.valid.and(is.searching).unless(job.keepTables),
    erasedSquare: senses.loading.square,
    key: senses.tableKey,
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
  perNode(context, 'ordering', ordering, {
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
  memory.storedKey.set(m.delay('leftKey', senses.tableKey));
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

  return {
    appraisals: [{ if: settled, do: leave, goto: 'backUp' }],
    scores: [[settled, recalledScore]],
    refusesMove: equal(shorten(offer), hashMove).xor(turn.is('sought')),
    rewinds: restarts,
  };
}
