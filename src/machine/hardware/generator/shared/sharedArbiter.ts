import {
  arbiter,
  Bool,
  defineModule,
  lookup,
  type Like,
  mux,
  type ModuleDefinition,
  type UInt,
} from '../../../../compiler/hdl/index.ts';
import { priorityNetwork } from '../../../../compiler/hdl/parts/priorityNetwork.ts';
import type { GeneratorParameters } from '../../../design/generatorSchema.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import { PIECE_KINDS } from '../../../chess/pieces.ts';
import { SQUARE_NAMES } from '../../../chess/squares.ts';
import { Kind, SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import {
  aggressorRanking,
  ARBITER_INPUTS,
  ARBITER_OUTPUTS,
  priorities,
  rankOn,
  rankShape,
  victimRanking,
  type Ranking,
} from '../priorities.ts';

const inputs = { ...ARBITER_INPUTS, asking: SquareSet, forVictim: Bool };
const outputs = { ...ARBITER_OUTPUTS, kind: Kind };

/** Each rank above zero that some square can have, with what stands there then. */
function casesOf(ranking: Ranking, killers: boolean): { rank: number; kind: Like<Kind> }[] {
  return SQUARE_NAMES.flatMap((square) =>
    [null, ...PIECE_KINDS].flatMap((piece) =>
      [false, killers].map((killer) => ({
        rank: ranking(square, piece, killer),
        kind: piece ?? ('none' as const),
      })),
    ),
  ).filter(({ rank }) => rank > 0);
}

/** The kind of piece that each rank stands for, unless some rank stands for two. */
function kindsByRank(ranking: Ranking, killers: boolean): Like<Kind>[] | undefined {
  const kinds: Like<Kind>[] = [];
  if (casesOf(ranking, killers).some(({ rank, kind }) => (kinds[rank] ??= kind) !== kind)) return undefined;
  return Array.from(kinds, (kind) => kind ?? 'none');
}

function classesOf(rankings: readonly Ranking[], killers: boolean): number[] {
  const ranks = rankings.flatMap((ranking) => casesOf(ranking, killers).map(({ rank }) => rank));
  return [...new Set(ranks)];
}

export function sharedArbiter(
  rule: PriorityRule,
  killers: boolean,
  form: GeneratorParameters['arbiter'],
): ModuleDefinition<typeof inputs, typeof outputs> {
  const rankings = [victimRanking(rule), aggressorRanking(rule)];
  const Rank = rankShape(...rankings);
  return defineModule('shared_arbiter', {
    doc: 'Picks the victim or the aggressor with the highest priority, and says what stands there.',
    inputs,
    outputs,
    body(m, io) {
      const isKiller = killers ? decoder(m, 'killer', io.killer, io.hasKiller) : () => Bool.zero;
      const rankOf = (square: number): UInt => {
        const [asVictim, asAggressor] = rankings.map((ranking) =>
          rankOn(io.board, square, isKiller(square), ranking, Rank),
        );
        return mux(io.forVictim, asVictim, asAggressor);
      };
      const asked = priorities(m, io.asking, rankOf);
      const { found, index, priority } =
        form === 'twoLevel'
          ? priorityNetwork(m, 'network', asked, classesOf(rankings, killers))
          : arbiter(m, 'tree', asked);
      // Reading the kind off the winning priority saves a 64-way multiplexer.
      const [victim, aggressor] = rankings.map((ranking) => {
        const kinds = kindsByRank(ranking, killers);
        return kinds === undefined ? io.board.at(index).kind : lookup(priority, Kind, kinds);
      });
      io.found.set(found);
      io.square.set(index);
      io.kind.set(mux(io.forVictim, victim, aggressor));
    },
  });
}
