/** A match's openings, in a seeded order that does not depend on how many are used. */
import { createHash } from 'node:crypto';
import type { Entry } from '../../../machine/chess/collection.ts';
import { formatFen, parseFen, START_POSITION } from '../../../machine/chess/fen.ts';
import { endingOf, type GameLine } from '../../../machine/chess/game.ts';
import { type ReadingListener } from '../../../machine/chess/notationError.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { Random } from '../../../machine/chess/random.ts';
import { formatUci } from '../../../machine/chess/rules.ts';
import { STOCK_LINES, stockOpenings } from './stockOpenings.ts';

export interface Openings {
  /** Tells this sequence from any other. */
  readonly digest: string;
  /** After so many pairs, the openings come round again. */
  readonly count: number;
  /** The opening of a pair, from 0. */
  at(pair: number): GameLine;
  /** The first positions of so many pairs, each once. */
  starts(pairs: number): Position[];
}

/** A game from a file, as text, since a file may hold a million. */
export type Opening = readonly [fen: string, moves: string];

function shuffled<T>(items: readonly T[], random: Random): T[] {
  const order = [...items];
  for (let index = order.length - 1; index > 0; index--) {
    const other = random.below(index + 1);
    [order[index], order[other]] = [order[other], order[index]];
  }
  return order;
}

function digestOf(parts: readonly unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${String(part)}\n`);
  return hash.digest('hex').slice(0, 16);
}

/** A game is cut after so many plies. No engine can be told of a pass, so it starts after the last of those. */
export function openingOf(entry: Entry, listener: ReadingListener, maxPlies: number = Infinity): Opening[] {
  const { start, plies } = 'plies' in entry ? entry : { start: entry.position, plies: [] };
  const kept = plies.slice(0, maxPlies);
  const first = kept.findLastIndex(({ move }) => move === null) + 1;
  const positions = [start, ...kept.map(({ position }) => position)].slice(first);
  const moves = kept.slice(first).flatMap(({ move }) => (move ? formatUci(move) : []));
  const ending = endingOf(positions);
  if (ending === null) return [[formatFen(positions[0]), moves.join(' ')]];
  const advice = moves.length > 0 ? ' (--opening-plies cuts games short)' : '';
  listener.skip(`this opening is already over, by ${ending}${advice}`, entry.line, 'it is left out');
  return [];
}

export function ownOpenings(seed: number): Openings {
  const random = new Random(seed);
  const lines = shuffled(STOCK_LINES, random);
  const source = stockOpenings(lines, random);
  const made: GameLine[] = [];
  const at = (pair: number): GameLine => {
    while (made.length <= pair) made.push(source.next().value);
    return made[pair];
  };
  return { digest: digestOf(lines), count: Infinity, at, starts: () => [START_POSITION] };
}

export function givenOpenings(openings: readonly Opening[], seed: number): Openings {
  const order = shuffled(openings, new Random(seed));
  return {
    digest: digestOf(order),
    count: order.length,
    at(pair) {
      const [fen, moves] = order[pair % order.length];
      return { start: parseFen(fen), moves: moves === '' ? [] : moves.split(' ') };
    },
    starts: (pairs) => [...new Set(order.slice(0, pairs).map(([fen]) => fen))].map((fen) => parseFen(fen)),
  };
}

export function repetitionWarning({ count }: Openings, games: number): string | null {
  if (games <= 2 * count) return null;
  return `There are openings for only ${2 * count} games, so games may repeat, which makes the error look smaller than it is.`;
}
