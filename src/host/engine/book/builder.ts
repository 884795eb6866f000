/** Counts the moves of games, and turns the counts into a book's entries. */
import type { Game, GameResult } from '../../../machine/chess/pgn.ts';
import type { Colour } from '../../../machine/chess/pieces.ts';
import { InputError } from '../../../platform/errors.ts';
import { grouped } from '../../verify/wording.ts';
import { encodeMove, type Entry, keyOf, MAX_WEIGHT } from './format.ts';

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
function pointsFor(side: Colour, game: Game): number {
  const result = game.result === '*' ? game.tags.get('Result') : game.result;
  return result === WINS[side] ? 2 : result === WINS.white || result === WINS.black ? 0 : 1;
}

function inBookOrder(a: Entry, b: Entry): number {
  return a.key === b.key ? b.weight - a.weight || a.move - b.move : a.key < b.key ? -1 : 1;
}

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
    game.plies.slice(0, maxPlies).forEach(({ move }, index) => {
      const before = index === 0 ? game.start : game.plies[index - 1].position;
      if (side !== undefined && before.turn !== side) return;
      const id = keyOf(before) | (BigInt(encodeMove(before, move)) << 64n);
      if (counted.has(id)) return;
      counted.add(id);
      const tally = this.tallyOf(id);
      tally.games++;
      tally.weight += weight === 'games' ? 1 : pointsFor(before.turn, game);
    });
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
