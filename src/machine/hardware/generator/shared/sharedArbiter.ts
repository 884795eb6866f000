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
import { greatestMerit, meritBits, type OrderingOptions } from '../../../parts/orderings.ts';
import type { PriorityRule } from '../../../parts/priorityRule.ts';
import { PIECE_KINDS } from '../../../chess/pieces.ts';
import { SQUARE_NAMES } from '../../../chess/squares.ts';
import { Kind, SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { levelled, preferencePorts, withFavoured, withMerits, type PreferencePorts } from '../preferences.ts';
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
  const killers = Boolean(on.killers) || on.refutation === true;
  const rankings = [victimRanking(rule), aggressorRanking(rule)];
  const Rank = rankShape(...rankings);
  return defineModule('shared_arbiter', {
    doc: 'Picks the victim or the aggressor with the highest priority, and says what stands there.',
    inputs: { ...inputs, ...preferencePorts(on) },
    outputs,
    body(m, io) {
      const isKiller = killers
        ? withFavoured(on, io, decoder(m, 'killer', io.killer, io.hasKiller))
        : () => Bool.zero;
      const rankOf = (square: number): UInt => {
        const [asVictim, asAggressor] = rankings.map((ranking) =>
          rankOn(io.board, square, isKiller(square), ranking, Rank),
        );
        return levelled(on, io, mux(io.forVictim, asVictim, asAggressor));
      };
      const asked = withMerits(m, on, io, priorities(m, io.asking, rankOf));
      const { found, index, priority } =
        form === 'twoLevel'
          ? priorityNetwork(m, 'network', asked, classesOf(rankings, killers, on))
          : arbiter(m, 'tree', asked);
      // Reading the kind off the winning priority saves a 64-way multiplexer.
      const [victim, aggressor] = rankings.map((ranking) => {
        const kinds = on.unordered ? undefined : kindsByRank(ranking, killers);
        if (kinds === undefined) return io.board.at(index).kind;
        return lookup(priority.slice(meritBits(on), Rank.width), Kind, kinds);
      });
      io.found.set(found);
      io.square.set(index);
      io.kind.set(mux(io.forVictim, victim, aggressor));
    },
  });
}
