import {
  arbiter,
  Bool,
  defineModule,
  mux,
  type ModuleDefinition,
  type UInt,
} from '../../../../compiler/hdl/index.ts';
import { priorityNetwork } from '../../../../compiler/hdl/parts/priorityNetwork.ts';
import type { GeneratorParameters } from '../../../design/generatorSchema.ts';
import { greatestMerit, meritBits, type OrderingOptions } from '../../../moveOrder/orderings.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import { Kind, SquareSet } from '../../../signals/chess.ts';
import { decoder } from '../../../signals/geometry.ts';
import { levelled, preferencePorts, withFavoured, withMerits, type PreferencePorts } from '../preferences.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  casesOf,
  hasFavourites,
  kindOfWinner,
  priorities,
  rankOn,
  rankShape,
  victimRanking,
  type Ranking,
} from '../priorities.ts';

const inputs = { ...ARBITER_INPUTS, asking: SquareSet, forVictim: Bool };
const outputs = { ...ARBITER_OUTPUTS, kind: Kind };

/** Every priority that can reach the tree, with the merit of an empty square in its low bits. */
function classesOf(rankings: readonly Ranking[], killers: boolean, on: OrderingOptions): number[] {
  const classes = rankings
    .flatMap((ranking) => casesOf(ranking, killers))
    .flatMap(({ rank, kind }) =>
      Array.from(
        { length: kind === 'none' ? greatestMerit(on) + 1 : 1 },
        (_, merit) => (rank << meritBits(on)) + merit,
      ),
    );
  return [...new Set([...classes, ...(on.unordered ? [1] : [])])];
}

export function sharedArbiter(
  rule: PriorityRule,
  on: OrderingOptions,
  form: GeneratorParameters['arbiter'],
): ModuleDefinition<typeof inputs & PreferencePorts, typeof outputs> {
  const killers = hasFavourites(on);
  const rankings = [victimRanking(rule), aggressorRanking(rule)];
  const Rank = rankShape(...rankings);
  return defineModule('shared_arbiter', {
    doc: 'Picks the victim or the aggressor with the highest priority, and says what stands there.',
    inputs: { ...inputs, ...preferencePorts(on) },
    outputs,
    body(m, io) {
      const isKiller = killers
        ? withFavoured(io, decoder(m, 'killer', io.killer, io.hasKiller))
        : () => Bool.zero;
      const rankOf = (square: number): UInt => {
        const [asVictim, asAggressor] = rankings.map((ranking) =>
          rankOn(io.board, square, isKiller(square), ranking, Rank),
        );
        return levelled(io, mux(io.forVictim, asVictim, asAggressor));
      };
      const asked = withMerits(m, io, priorities(m, io.asking, rankOf));
      const { found, index, priority } =
        form === 'twoLevel'
          ? priorityNetwork(m, 'network', asked, classesOf(rankings, killers, on))
          : arbiter(m, 'tree', asked);
      const [victim, aggressor] = rankings.map((ranking) =>
        kindOfWinner(io.board, { index, priority }, ranking, on),
      );
      io.found.set(found);
      io.square.set(index);
      io.kind.set(mux(io.forVictim, victim, aggressor));
    },
  });
}
