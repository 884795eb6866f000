import type { Routine } from '../assembler.ts';
import type { Entry } from '../format.ts';
import { movesRoutine } from './moves.ts';
import { perftRoutine } from './perft.ts';
import { queryRoutine } from './query.ts';
import { searchRoutine, type PieceValues } from './search.ts';

export type { PieceValues };

/** A routine for each kind of request. A design may replace any of them. */
export function stockRoutines(values: PieceValues, stackPlies: number): Record<Entry, Routine> {
  return {
    moves: movesRoutine,
    perft: perftRoutine,
    search: searchRoutine(values, stackPlies),
    query: queryRoutine,
  };
}
