/** Counts the moves of games, and turns the counts into a book's entries. */
import type { Game, GameResult } from '../../../machine/chess/pgnGame.ts';
import type { Colour } from '../../../machine/chess/pieces.ts';
import { InputError } from '../../../platform/errors.ts';
import type { OutputKind } from '../../../platform/outputs.ts';
import { grouped } from '../../../platform/wording/numbers.ts';
import { encodeMove, type Entry, ENTRY_BYTES, keyOf, MAX_WEIGHT, packEntries, readEntry } from './format.ts';

export interface BookRules {
  /** Of each game, from its first position. */
  readonly maxPlies: number;
  /** A move that was played in fewer games is left out. */
  readonly minGames: number;
  /** A move's weight: the games that it was played in, or two for each win and one for each draw. */
  readonly weight: 'games' | 'results';
  /** Only this side's moves. */
  readonly side?: Colour;
}

interface Tally {
  games: number;
  weight: number;
}

/** About 1 GB of memory. */
const MAX_MOVES = 10_000_000;
const WINS: Readonly<Record<Colour, GameResult>> = { white: '1-0', black: '0-1' };

/** A game with no result counts as a draw. */
function pointsFor(side: Colour, { result }: Game): number {
  return result === WINS[side] ? 2 : result === WINS.white || result === WINS.black ? 0 : 1;
}

function inBookOrder(a: Entry, b: Entry): number {
  return a.key === b.key ? b.weight - a.weight || a.move - b.move : a.key < b.key ? -1 : 1;
}

/** The format has no header, but another's book seldom has our order throughout and no learning data. */
export const BUILT_BOOK: OutputKind = {
  name: 'a book as Cassius builds one',
  recognises(head) {
    if (head.length % ENTRY_BYTES !== 0) return false;
    const entries = Array.from({ length: head.length / ENTRY_BYTES }, (_, at) =>
      readEntry(head.subarray(at * ENTRY_BYTES)),
    );
    // Scaling can make two weights equal, so the order of the moves is not asked for.
    const isInOrder = entries
      .slice(1)
      .every((entry, at) => inBookOrder(entries[at], { ...entry, move: entries[at].move }) <= 0);
    return (
      isInOrder &&
      entries.every(({ key, weight }) => key > 0n && weight > 0) &&
      packEntries(entries).equals(head)
    );
  },
};

/** Scales each position by itself, so that a popular one costs the others no precision. */
function fitWeights(sorted: readonly Entry[]): Entry[] {
  let heaviest = sorted[0];
  return sorted.map((entry) => {
    if (entry.key !== heaviest.key) heaviest = entry;
    if (heaviest.weight <= MAX_WEIGHT) return entry;
    return { ...entry, weight: Math.ceil((entry.weight * MAX_WEIGHT) / heaviest.weight) };
  });
}

export class BookBuilder {
  /** By a position's key, with the move's 16 bits above it. */
  private readonly tallies = new Map<bigint, Tally>();

  constructor(private readonly rules: BookRules) {}

  add(game: Game): void {
    const { maxPlies, weight, side } = this.rules;
    // A game that repeats a move in the same position is still one game.
    const counted = new Set<bigint>();
    for (const [index, { move }] of game.plies.slice(0, maxPlies).entries()) {
      // What follows a pass is analysis, not play.
      if (move === null) break;
      const before = index === 0 ? game.start : game.plies[index - 1].position;
      if (side !== undefined && before.turn !== side) continue;
      const id = keyOf(before) | (BigInt(encodeMove(before, move)) << 64n);
      if (counted.has(id)) continue;
      counted.add(id);
      const tally = this.tallyOf(id);
      tally.games++;
      tally.weight += weight === 'games' ? 1 : pointsFor(before.turn, game);
    }
  }

  /** In the file's order, and the same whatever the order of the games. */
  entries(): Entry[] {
    const kept: Entry[] = [];
    for (const [id, { games, weight }] of this.tallies) {
      if (games < this.rules.minGames || weight === 0) continue;
      kept.push({ key: BigInt.asUintN(64, id), move: Number(id >> 64n), weight });
    }
    return fitWeights(kept.sort(inBookOrder));
  }

  private tallyOf(id: bigint): Tally {
    const tally = this.tallies.get(id) ?? { games: 0, weight: 0 };
    if (this.tallies.set(id, tally).size <= MAX_MOVES) return tally;
    throw new InputError(
      `The games hold more different moves than the limit of ${grouped(MAX_MOVES)}: take fewer plies of each.`,
    );
  }
}
