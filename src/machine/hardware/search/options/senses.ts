/** What the options need to know beyond the ports of every controller. */
import { Bool, Struct, UInt, type Bits, type Shape } from '../../../../compiler/hdl/index.ts';
import type { SearchOptions } from '../../../parts/searchOptions.ts';
import { Square } from '../../../parts/signals.ts';
import { Earlier, Key, TableKey } from '../../board/hasher.ts';
import { onlyWith } from '../../optional.ts';

const forNullMove = { moverHasPieces: Bool };
const forSafeCaptures = { targetIsDefended: Bool };
/** `loading` counts through the 64 squares of a new position, which is the time to erase a memory. */
const forKeys = { loading: Struct({ valid: Bool, square: Square }) };
const forRepetition = { key: Key, historyLength: UInt(8), earlier: Earlier };

export type Senses = Struct<
  typeof forNullMove &
    typeof forSafeCaptures &
    typeof forKeys &
    typeof forRepetition & { tableKey: Shape<Bits> }
>;

export function Senses({ nullMove, safeCaptures, repetition, table }: SearchOptions): Shape<Senses> {
  return Struct({
    ...onlyWith(nullMove, forNullMove),
    ...onlyWith(safeCaptures, forSafeCaptures),
    ...onlyWith(repetition || table, forKeys),
    ...onlyWith(repetition, forRepetition),
    ...onlyWith(table, { tableKey: TableKey(table) }),
  });
}

export function hasSenses({ nullMove, safeCaptures, repetition, table }: SearchOptions): boolean {
  return [nullMove, safeCaptures, repetition, table].some(Boolean);
}
