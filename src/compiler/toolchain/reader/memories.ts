import type { Memory, MemoryWrite, Net } from '../../hdl/netlist.ts';
import {
  constantValue,
  type JsonCell,
  type JsonMemory,
  type JsonModule,
  numberParameter,
} from '../yosysJson.ts';
import type { CellList } from './cellList.ts';
import type { Places } from './places.ts';

function memoryName(cell: JsonCell): string | undefined {
  return cell.parameters.MEMID?.replace(/^\\/, '');
}

/** The memories of a module, each put together from the cells that fill, read and write it. */
export class MemoryReader {
  private readonly declared: [string, JsonMemory][];
  private readonly numbers: Map<string | undefined, number>;
  private readonly users: JsonCell[][];

  constructor(
    module: JsonModule,
    private readonly list: CellList,
    private readonly places: Places,
  ) {
    this.declared = Object.entries(module.memories ?? {});
    this.numbers = new Map(this.declared.map(([name], index) => [name, index]));
    this.users = this.declared.map(() => []);
    for (const cell of Object.values(module.cells)) this.users[this.numberOf(cell)]?.push(cell);
  }

  read(cell: JsonCell): Net {
    const memory = this.numberOf(cell);
    const [, declared] = this.declared[memory];
    return this.list.add({ op: 'memoryRead', memory }, declared.width, [this.address(cell, declared)]);
  }

  finish(): Memory[] {
    return this.declared.map(([name, memory], index) => {
      const inOrder = (type: string, rank: string): JsonCell[] =>
        this.users[index]
          .filter((cell) => cell.type.startsWith(type))
          .sort((a, b) => numberParameter(a, rank) - numberParameter(b, rank));
      return {
        name,
        width: memory.width,
        depth: memory.size,
        contents: this.contents(memory, inOrder('$meminit', 'PRIORITY')),
        writes: inOrder('$memwr', 'PORTID').map((cell) => this.write(cell, memory)),
        source: this.places.locate(memory.attributes),
      };
    });
  }

  private numberOf(cell: JsonCell): number {
    return this.numbers.get(memoryName(cell)) ?? -1;
  }

  /** An address below the first word wraps round to far past the last. */
  private address(cell: JsonCell, { start_offset: first }: JsonMemory): Net {
    const { list } = this;
    const address = list.gather(cell.connections.ADDR);
    if (first === 0) return address;
    const width = Math.max(list.widthOf(address), 32);
    return list.word('sub', list.resize(address, width, first < 0), list.constant(BigInt(first), width));
  }

  private write(cell: JsonCell, memory: JsonMemory): MemoryWrite {
    const { list } = this;
    const { EN, DATA } = cell.connections;
    const target = { address: this.address(cell, memory), data: list.gather(DATA) };
    if (new Set(EN).size === 1) return { ...target, enable: list.gather([EN[0]]) };
    return { ...target, enable: list.bit('any', list.gather(EN)), mask: list.gather(EN) };
  }

  private contents({ width, size, start_offset }: JsonMemory, fillers: readonly JsonCell[]): bigint[] {
    const words: (bigint | undefined)[] = [];
    for (const { connections, attributes } of fillers) {
      const { ADDR, DATA, EN = [] } = connections;
      if ([ADDR, DATA, EN].some((bits) => bits.some((bit) => typeof bit === 'number'))) {
        this.places.fail(attributes, 'the initial contents of a memory must be constant.');
      }
      const mask = EN.length > 0 ? constantValue(EN) : -1n;
      let row = Number(BigInt.asIntN(32, constantValue(ADDR))) - start_offset;
      for (let low = 0; low < DATA.length && row < size; low += width, row++) {
        if (row >= 0)
          words[row] = ((words[row] ?? 0n) & ~mask) | (constantValue(DATA.slice(low, low + width)) & mask);
      }
    }
    return Array.from(words, (word) => word ?? 0n);
  }
}
