/** The transposition table's block RAM. */
import {
  bitsFor,
  Bool,
  defineModule,
  Enum,
  mux,
  pack,
  Struct,
  UInt,
} from '../../../../compiler/hdl/index.ts';
import type { Bits, ModuleDefinition, Shape } from '../../../../compiler/hdl/index.ts';
import type { TableSettings } from '../../../parts/searchOptions.ts';
import { Ply, ShortMove } from '../../../parts/shapes.ts';
import { Score, Square } from '../../../parts/signals.ts';
import { TableKey } from '../../board/hasher.ts';

export const Bound = Enum('Bound', ['none', 'upper', 'lower', 'exact']);

const fixedFields = { bound: Bound, score: Score, move: ShortMove };
type Finding = Struct<typeof fixedFields & { depth: Shape<UInt> }>;

const erasing = { erase: Bool, erasedSquare: Square };
type TableMemory = ModuleDefinition<
  typeof erasing & { key: Shape<Bits>; store: Shape<Bool>; storedKey: Shape<Bits>; stored: Shape<Finding> },
  { hit: Shape<Bool>; found: Shape<Finding> }
>;

export function tableMemory(settings: TableSettings, stackPlies: number): TableMemory {
  const { entries } = settings;
  const Key = TableKey(settings);
  const Finding = Struct({ ...fixedFields, depth: Ply(stackPlies) });
  const indexBits = bitsFor(entries - 1);
  const Generation = UInt(indexBits - Square.width);
  const Entry = Struct({ finding: Finding, lock: UInt(Key.width - indexBits), generation: Generation });
  const indexOf = (key: Bits): UInt => key.slice(0, indexBits);
  const lockOf = (key: Bits): UInt => key.slice(indexBits, Key.width - indexBits);
  return defineModule('table_memory', {
    doc: `A search empties the table by starting a new generation, since only the current one's entries count. It also
      erases 64 entries while its position loads, so an entry is gone before its generation's number comes round again.`,
    inputs: { ...erasing, key: Key, store: Bool, storedKey: Key, stored: Finding },
    outputs: { hit: Bool, found: Finding },
    portDocs: { hit: "The table has the last cycle's key." },
    body(m, io) {
      // It moves on only when all 64 are erased, and a reset leaves it alone: either could bring old entries back.
      const generation = m.reg('generation', Generation, { init: 0, reset: false });
      if (Generation.width > 0)
        m.when(io.erase.and(io.erasedSquare.all()), () => generation.set(generation.add(1)));

      const memory = m.memory('entries', Entry, entries, { blockRam: true });
      const { writes } = m.name({ writes: io.erase.or(io.store) });
      m.when(writes, () =>
        memory.write(mux(io.erase, pack([io.erasedSquare, generation]).asUInt(), indexOf(io.storedKey)), {
          finding: { ...io.stored, bound: mux(io.erase, 'none', io.stored.bound) },
          lock: lockOf(io.storedKey),
          generation,
        }),
      );
      const entry = memory.read('entry', indexOf(io.key), writes.not());
      io.found.set(entry.finding);
      io.hit.set(
        entry.finding.bound.isNot('none').and(entry.generation.eq(generation), entry.lock.eq(lockOf(io.key))),
      );
    },
  });
}
