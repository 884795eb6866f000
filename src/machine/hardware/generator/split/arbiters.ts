/** The two comparator trees of the split generator. */
import { arbiter, Bool, defineModule, type ModuleDefinition } from '../../../../compiler/hdl/index.ts';
import type { OrderingOptions } from '../../../moveOrder/orderings.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import { Kind, SquareSet } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { preferencePorts, type PreferencePorts } from '../preferences.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  kindOfWinner,
  priorities,
  rankOn,
  rankShape,
  victimRanking,
  type Ranking,
} from '../priorities.ts';

const inputs = { ...ARBITER_INPUTS, asking: SquareSet };
const victimOutputs = { ...ARBITER_OUTPUTS, kind: Kind };

export function victimArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
): ModuleDefinition<typeof inputs & PreferencePorts, typeof victimOutputs> {
  const ranking = victimRanking(rule);
  const Rank = rankShape(ranking);
  return defineModule('victim_arbiter', {
    doc: 'Picks the victim with the highest priority, and says what stands there.',
    inputs: { ...inputs, ...preferencePorts(on) },
    outputs: victimOutputs,
    body(m, io) {
      const killers = decoder(m, 'killer', io.killer, io.hasKiller);
      const ranks = priorities(m, io, killers, (square) => rankOn(square, 'victim', ranking, Rank));
      const winner = arbiter(m, 'best', ranks);
      io.found.set(winner.found);
      io.square.set(winner.index);
      io.kind.set(kindOfWinner(io.board, winner, ranking, on));
    },
  });
}

export function aggressorArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
): ModuleDefinition<typeof inputs & { unordered?: typeof Bool }, typeof ARBITER_OUTPUTS> {
  // No empty square asks. Ranking it as a killer makes each bit of the stock rule's table one bit of the piece's code.
  const ofMen = aggressorRanking(rule);
  const ranking: Ranking = (square, piece, killer) =>
    ofMen(square, piece ?? 'pawn', killer || piece === null);
  const Rank = rankShape(ranking);
  return defineModule('aggressor_arbiter', {
    doc: 'Picks the aggressor with the highest priority.',
    inputs: { ...inputs, ...(on.unordered && { unordered: Bool }) },
    outputs: ARBITER_OUTPUTS,
    body(m, io) {
      const killers = decoder(m, 'killer', io.killer, io.hasKiller);
      const ranks = priorities(m, io, killers, (square) => rankOn(square, 'aggressor', ranking, Rank));
      const { found, index } = arbiter(m, 'best', ranks);
      io.found.set(found);
      io.square.set(index);
    },
  });
}
