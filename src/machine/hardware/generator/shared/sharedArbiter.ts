import {
  arbiter,
  Bool,
  defineModule,
  mux,
  type ModuleDefinition,
  type UInt,
} from '../../../../compiler/hdl/index.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import { SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  priorities,
  rankOn,
  rankShape,
  victimRanking,
} from '../priorities.ts';

const inputs = { ...ARBITER_INPUTS, asking: SquareSet, forVictim: Bool };

export function sharedArbiter(rule: PriorityRule): ModuleDefinition<typeof inputs, typeof ARBITER_OUTPUTS> {
  const rankings = [victimRanking(rule), aggressorRanking(rule)];
  const Rank = rankShape(...rankings);
  return defineModule('shared_arbiter', {
    doc: 'Picks the victim or the aggressor with the highest priority.',
    inputs,
    outputs: ARBITER_OUTPUTS,
    body(m, io) {
      const isKiller = decoder(m, 'killer', io.killer, io.hasKiller);
      const rankOf = (square: number): UInt => {
        const [asVictim, asAggressor] = rankings.map((ranking) =>
          rankOn(io.board, square, isKiller(square), ranking, Rank),
        );
        return mux(io.forVictim, asVictim, asAggressor);
      };
      const { found, index } = arbiter(m, 'tree', priorities(m, io.asking, rankOf));
      io.found.set(found);
      io.square.set(index);
    },
  });
}
