/** Where a fault is, in the Verilog and in the TypeScript. */
import type { Module, Net } from '../../../compiler/hdl/netlist.ts';
import { append } from '../../../compiler/simulator/graph/lists.ts';
import { locate, type SourceMap } from '../../../compiler/verilog/sourceMap.ts';
import type { Fault, FaultKind } from './faults.ts';

export interface FaultPlace {
  /** The path of the signal that the faulty cell makes, or helps to make. */
  readonly signal: string;
  /** The netlist's word for the cell, such as `and`, `mux` or `register`. */
  readonly operator: string;
  /** Of the cell's own output. */
  readonly bit: number;
  readonly fault: FaultKind;
  /** Each is `file:line`. */
  readonly verilog: string | null;
  readonly source: string | null;
}

export class Places {
  private readonly readers = new Map<Net, Net[]>();
  private readonly writtenMemories = new Map<Net, string>();

  constructor(
    private readonly flat: Module,
    private readonly map: SourceMap | null,
  ) {
    flat.cells.forEach(({ args }, net) => args.forEach((arg) => append(this.readers, arg, net)));
    for (const { name, writes } of flat.memories) {
      for (const net of writes.flatMap(({ enable, address, data }) => [enable, address, data]))
        this.writtenMemories.set(net, name);
    }
  }

  of({ net, index, kind }: Fault): FaultPlace {
    const { op, source } = this.flat.cells[net];
    const signal = this.nearestName(net);
    return {
      signal,
      operator: op,
      bit: index,
      fault: kind,
      verilog: source ? `${source.file}:${source.line}` : null,
      source: (this.map && locate(this.map, signal)) || null,
    };
  }

  private nearestName(start: Net): string {
    const seen = new Set([start]);
    for (const net of seen) {
      const name = this.flat.cells[net].name ?? this.writtenMemories.get(net);
      if (name !== undefined) return name;
      for (const reader of this.readers.get(net) ?? []) seen.add(reader);
    }
    return this.flat.ports.find(({ net }) => seen.has(net))?.name ?? '';
  }
}
