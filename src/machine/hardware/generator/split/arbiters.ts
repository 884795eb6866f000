/** The two comparator trees of the split generator. */
import {
  arbiter,
  Bool,
  defineModule,
  Struct,
  type ModuleDefinition,
} from '../../../../compiler/hdl/index.ts';
import { SQUARES } from '../../../chess/squares.ts';
import type { OrderingOptions } from '../../../parts/orderings.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import { SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { onlyWith } from '../../optional.ts';
import { levelled, preferencePorts, withFavoured, withMerits, type PreferencePorts } from '../preferences.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  priorities,
  rankOn,
  rankShape,
  victimRanking,
} from '../priorities.ts';

/** Which of the mover's men may go to a victim. */
export const Movers = Struct({ king: Bool, others: Bool });

const victimInputs = { ...ARBITER_INPUTS, forKing: SquareSet, forOthers: SquareSet };
const victimOutputs = { ...ARBITER_OUTPUTS, movers: Movers };

export function victimArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
): ModuleDefinition<typeof victimInputs & PreferencePorts, typeof victimOutputs> {
  const ranking = victimRanking(rule);
  const Rank = rankShape(ranking);
  return defineModule('victim_arbiter', {
    doc: 'Picks the victim with the highest priority, and says who may go there.',
    inputs: { ...victimInputs, ...preferencePorts(on) },
    outputs: victimOutputs,
    body(m, io) {
      const { asking } = m.name({ asking: io.forKing.or(io.forOthers) });
      const isKiller = withFavoured(on, io, decoder(m, 'killer', io.killer, io.hasKiller));
      const ranks = priorities(m, asking, (square) =>
        levelled(on, io, rankOn(io.board, square, isKiller(square), ranking, Rank)),
      );
      const movers = SQUARES.map((square) =>
        Movers.of({ king: io.forKing.bit(square), others: io.forOthers.bit(square) }),
      );
      const { found, index, payload } = arbiter(m, 'tree', withMerits(m, on, io, ranks), movers);
      io.found.set(found);
      io.square.set(index);
      io.movers.set(payload);
    },
  });
}

const aggressorInputs = { ...ARBITER_INPUTS, asking: SquareSet };

export function aggressorArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
): ModuleDefinition<typeof aggressorInputs & { unordered: typeof Bool }, typeof ARBITER_OUTPUTS> {
  const ranking = aggressorRanking(rule);
  const Rank = rankShape(ranking);
  return defineModule('aggressor_arbiter', {
    doc: 'Picks the aggressor with the highest priority.',
    inputs: { ...aggressorInputs, ...onlyWith(on.unordered, { unordered: Bool }) },
    outputs: ARBITER_OUTPUTS,
    body(m, io) {
      const isKiller = decoder(m, 'killer', io.killer, io.hasKiller);
      const ranks = priorities(m, io.asking, (square) =>
        levelled(on, io, rankOn(io.board, square, isKiller(square), ranking, Rank)),
      );
      const { found, index } = arbiter(m, 'tree', ranks);
      io.found.set(found);
      io.square.set(index);
    },
  });
}
