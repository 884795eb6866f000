/** The move order of `belle-1976`, from docs/learn/machines.md. */
import { DIRECTIONS, fileOf, KNIGHT_JUMPS, rankOf, STEPS } from '../chess/squares.ts';
import { originOf, promotionOf, targetOf, type Move } from './move.ts';

const WAYS = [...DIRECTIONS.map((direction) => STEPS[direction]), ...KNIGHT_JUMPS];

/** What the order goes by, the weightiest first. */
function keysOf(move: Move): number[] {
  const [from, to] = [originOf(move), targetOf(move)];
  const [files, ranks] = [fileOf(to) - fileOf(from), rankOf(to) - rankOf(from)];
  const steps = Math.abs(files * ranks) === 2 ? 1 : Math.max(Math.abs(files), Math.abs(ranks));
  const way = WAYS.findIndex(([east, north]) => east * steps === files && north * steps === ranks);
  return [from, way, steps, -promotionOf(move)];
}

export function inSequentialOrder(moves: readonly Move[]): Move[] {
  const ranked = moves.map((move) => ({ move, rank: keysOf(move).reduce((rank, key) => 16 * rank + key) }));
  return ranked.sort((one, other) => one.rank - other.rank).map(({ move }) => move);
}
