/** A priority rule as tables: each square's input to a comparator tree. */
import {
  Bits,
  bitsFor,
  Bool,
  type Like,
  lookup,
  type ModuleBuilder,
  mux,
  pack,
  type Shape,
  UInt,
  Vec,
} from '../../../compiler/hdl/index.ts';
import { PIECE_KINDS, type PieceKind } from '../../chess/pieces.ts';
import { SQUARE_NAMES, type SquareName } from '../../chess/squares.ts';
import { meritBits, type OrderingOptions } from '../../moveOrder/orderings.ts';
import type { PriorityRule } from '../../moveOrder/priorityRule.ts';
import { tabulatePriorities } from '../../moveOrder/priorityTables.ts';
import { Board, byKind, Kind, Square, SquareSet } from '../../signals/chess.ts';
import { bySquare, eachSquare, type At } from '../../signals/squareSets.ts';
import type { Preferences } from './preferences.ts';

/** One more than the rule's priority, since a tree takes 0 for "not asking". */
export type Ranking = (square: SquareName, piece: PieceKind | null, killer: boolean) => number;

export function victimRanking(rule: PriorityRule): Ranking {
  return (square, piece, killer) =>
    piece === 'king' ? 0 : 1 + rule.victim({ square, piece, killer: killer && piece === null });
}

export function aggressorRanking(rule: PriorityRule): Ranking {
  return (square, piece, killer) => (piece === null ? 0 : 1 + rule.aggressor({ square, piece, killer }));
}

/** The killer's target comes after every piece and before every other empty square, and its origin before any other. */
export function killerStandsApart(rule: PriorityRule): boolean {
  const { victim, aggressor, killerAggressor } = tabulatePriorities(rule);
  const { empty, killer, ...pieces } = victim;
  const isAbove = (upper: readonly (readonly number[])[], lower: readonly (readonly number[])[]): boolean =>
    Math.min(...upper.flat()) > Math.max(...lower.flat());
  return (
    isAbove(Object.values(pieces), [killer]) &&
    isAbove([killer], [empty]) &&
    isAbove(Object.values(killerAggressor), Object.values(aggressor))
  );
}

/** The same order of all but the killer, with no gap between the ranks. */
export function withoutKiller(ranking: Ranking): Ranking {
  const ranks = [...new Set([0, ...casesOf(ranking, false).map(({ rank }) => rank)])].sort((a, b) => a - b);
  return (square, piece) => ranks.indexOf(ranking(square, piece, false));
}

/** The narrowest number that holds every rank. */
export function rankShape(...rankings: readonly Ranking[]): Shape<UInt> {
  const ranks = SQUARE_NAMES.flatMap((square) =>
    [null, ...PIECE_KINDS].flatMap((piece) =>
      rankings.flatMap((rank) => [rank(square, piece, false), rank(square, piece, true)]),
    ),
  );
  return UInt(bitsFor(Math.max(...ranks)));
}

/** A table over what stands on the square. Where squares differ, each gets its own, as the wire `name`. */
function rankTable(
  { m, at, kind }: Contender,
  name: string,
  shape: Shape<UInt>,
  rank: (square: SquareName, piece: PieceKind | null) => number,
): UInt {
  const contents = [null, ...PIECE_KINDS];
  const isUniform = SQUARE_NAMES.every((square) =>
    contents.every((piece) => rank(square, piece) === rank('a1', piece)),
  );
  if (isUniform) return byKind(kind, shape, (piece) => rank('a1', piece));
  // With a power of two of bits to an entry, a kind's code is its entry's place.
  const Table = Vec(2 ** Kind.width, UInt(2 ** bitsFor(shape.width - 1)));
  const tableOn = (square: number): bigint =>
    Table.encode([...contents.map((piece) => rank(SQUARE_NAMES[square], piece)), 0]);
  const table = m.wire(
    name,
    bySquare(at, Bits(Table.width), tableOn),
    "This square's rank for each kind of piece.",
  );
  return Table.from(table).at(UInt(Kind.width).from(kind)).truncate(shape.width);
}

/** One square's copy of the logic before a tree. */
export interface Contender {
  readonly m: ModuleBuilder;
  readonly at: At;
  readonly kind: Kind;
  readonly isKiller: Bool;
}

export function rankOn(contender: Contender, name: string, ranking: Ranking, shape: Shape<UInt>): UInt {
  const { at, kind, isKiller } = contender;
  const everywhere = (holds: (square: SquareName) => boolean): boolean => SQUARE_NAMES.every(holds);
  const ofKiller = (piece: PieceKind | null): UInt =>
    bySquare(at, shape, (square) => ranking(SQUARE_NAMES[square], piece, true));
  const usual = rankTable(contender, `${name}Ranks`, shape, (square, piece) => ranking(square, piece, false));
  const isEmpty = kind.is('none');
  // A killer usually raises only an empty square, or gives every man one rank, and then needs no second table.
  if (
    everywhere((square) =>
      PIECE_KINDS.every((piece) => ranking(square, piece, true) === ranking(square, piece, false)),
    )
  ) {
    return mux(isKiller.and(isEmpty), ofKiller(null), usual);
  }
  const givesOneRank = everywhere((square) =>
    PIECE_KINDS.every((piece) => ranking(square, piece, true) === ranking(square, 'pawn', true)),
  );
  if (givesOneRank && everywhere((square) => ranking(square, null, true) === ranking(square, null, false))) {
    const raisesEmpty = everywhere((square) => ranking(square, null, true) === ranking(square, 'pawn', true));
    return mux(raisesEmpty ? isKiller : isKiller.unless(isEmpty), ofKiller('pawn'), usual);
  }
  const raised = rankTable(contender, `${name}KillerRanks`, shape, (square, piece) =>
    ranking(square, piece, true),
  );
  return mux(isKiller, raised, usual);
}

/** Each rank above zero that some square can have, with what stands there then. */
export function casesOf(ranking: Ranking, killers: boolean): { rank: number; kind: Like<Kind> }[] {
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

export function hasFavourites(on: OrderingOptions): boolean {
  return Boolean(on.killers) || on.refutation === true;
}

/** What stands on a tree's winning square. Reading that off its priority saves a 64-way multiplexer. */
export function kindOfWinner(
  board: Board,
  { index, priority }: { readonly index: UInt; readonly priority: UInt },
  ranking: Ranking,
  on: OrderingOptions,
): Kind {
  const kinds = on.unordered ? undefined : kindsByRank(ranking, hasFavourites(on));
  if (kinds === undefined) return board.at(index).kind;
  return lookup(priority.slice(meritBits(on), priority.width - meritBits(on)), Kind, kinds);
}

/** A tree's 64 inputs. A square that does not ask has none; an empty one has its merit below its rank. */
export function priorities(
  m: ModuleBuilder,
  io: Preferences & { readonly board: Board; readonly asking: SquareSet },
  killers: SquareSet | undefined,
  rankOf: (contender: Contender) => UInt,
): readonly UInt[] {
  const { standings } = eachSquare(m, 'contender', (at) => {
    const kind = m.wire('occupant', io.board.at(at.square).kind);
    const isFavoured = io.favoured?.bit(at.square).and(kind.is('none')) ?? false;
    const isKiller = killers?.bit(at.square).or(isFavoured) ?? Bool.zero;
    const ranked = rankOf({ m, at, kind, isKiller });
    // With no order, every square that may ask at all has the same rank.
    const levelled = io.unordered ? mux(io.unordered.and(ranked.any()), 1, ranked) : ranked;
    const rank = m.wire('rank', mux(io.asking.bit(at.square), levelled, 0));
    if (!io.merits) return { standings: rank };
    return {
      standings: pack([mux(rank.any().and(kind.is('none')), io.merits.at(at.square), 0), rank]).asUInt(),
    };
  });
  return standings.items;
}

/** The ports that every arbiter has. */
export const ARBITER_INPUTS = { board: Board, killer: Square, hasKiller: Bool };
export const ARBITER_OUTPUTS = { found: Bool, square: Square };
