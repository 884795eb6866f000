import type { Routine } from '../assembler.ts';
import type { ENTRIES } from '../format.ts';
import { movesRoutine } from './moves.ts';
import { perftRoutine } from './perft.ts';
import { queryRoutine } from './query.ts';
import { searchRoutine, type PieceValues } from './search.ts';

export type { PieceValues };

/** A routine for each kind of request. No routine jumps into another, so any one may be replaced. */
export function stockRoutines(
  values: PieceValues,
  stackPlies: number,
): Record<(typeof ENTRIES)[number], Routine> {
  return {
    moves: movesRoutine,
    perft: perftRoutine,
    search: searchRoutine(values, stackPlies),
    query: queryRoutine,
  };
}
