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

/** The kind of piece that each rank stands for, unless some rank stands for two. */
function kindsByRank(ranking: Ranking, killers: boolean): Like<Kind>[] | undefined {
  const kinds: Like<Kind>[] = [];
  for (const square of SQUARE_NAMES) {
    for (const piece of [null, ...PIECE_KINDS]) {
      for (const rank of [ranking(square, piece, false), ranking(square, piece, killers)]) {
        if (rank > 0 && (kinds[rank] ??= piece ?? 'none') !== (piece ?? 'none')) return undefined;
      }
    }
  }
  return Array.from(kinds, (kind) => kind ?? 'none');
}

export function sharedArbiter(
  rule: PriorityRule,
  killers: boolean,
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
      const { found, index, priority } = arbiter(m, 'tree', priorities(m, io.asking, rankOf));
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
