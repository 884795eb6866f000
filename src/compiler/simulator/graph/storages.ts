import type { Memory, MemoryWrite, Net } from '../../hdl/netlist.ts';
import { isBelow, zeroUnlessFits } from './anyWidth.ts';
import type { Builder } from './builder.ts';
import { type NodeId, ones, range, type Storage, type Write } from './graph.ts';

function addressWidthOf(depth: number): number {
  return Math.max(1, Math.ceil(Math.log2(Math.max(1, depth))));
}

/** The memories of a circuit, and after them its tables, each distinct table once. */
export class Storages {
  private readonly tables: Storage[] = [];
  private readonly tableNumbers = new Map<string, number>();

  constructor(
    private readonly builder: Builder,
    private readonly memories: readonly Memory[],
  ) {}

  read(memory: number, address: NodeId): NodeId {
    const { width, depth, contents, writes } = this.memories[memory];
    if (writes.length === 0) return this.lookUp(contents.slice(0, depth), width, address);
    const addressWidth = addressWidthOf(depth);
    const row = this.row(memory, width, this.builder.resize(address, addressWidth));
    return zeroUnlessFits(this.builder, address, addressWidth, row);
  }

  /** A table is cut down to the entries that the constant bits of its index leave within reach. */
  lookUp(values: readonly bigint[], width: number, index: NodeId): NodeId {
    const b = this.builder;
    const indexWidth = Math.min(addressWidthOf(values.length), b.widthOf(index));
    const unknown: NodeId[] = [];
    let reachable = [0];
    let weight = 1;
    for (const part of b.partsOf(b.slice(index, 0, indexWidth))) {
      const known = b.valueOf(part);
      const choices = known === undefined ? range(2 ** b.widthOf(part)) : [Number(known)];
      if (known === undefined) unknown.push(part);
      reachable = choices.flatMap((choice) => reachable.map((entry) => entry + choice * weight));
      weight *= 2 ** b.widthOf(part);
    }
    const contents = reachable.map((entry) => (values.at(entry) ?? 0n) & ones(width));
    const uniform = contents.every((value) => value === contents[0]);
    const found = uniform
      ? b.constant(contents[0], width)
      : this.tableRow(contents, width, b.concat(unknown));
    return zeroUnlessFits(b, index, indexWidth, found);
  }

  finish(valueOf: (net: Net) => NodeId): Storage[] {
    const memories = this.memories.map(({ width, depth, contents, writes }) => ({
      width,
      addressWidth: addressWidthOf(depth),
      contents: contents.slice(0, depth),
      writes: writes.map((write) => this.lowerWrite(write, depth, valueOf)),
    }));
    return [...memories, ...this.tables];
  }

  /** A mask whose bits are all alike is only another enable. */
  private lowerWrite(write: MemoryWrite, depth: number, valueOf: (net: Net) => NodeId): Write {
    const b = this.builder;
    const mask = write.mask === undefined ? [b.constant(1n, 1)] : b.split(valueOf(write.mask));
    const bits = new Set(mask.map((word) => b.repeatedBit(word)));
    const [common] = bits.size === 1 ? bits : [];
    const enable = b.binary('and', valueOf(write.enable), isBelow(b, valueOf(write.address), depth));
    return {
      enable: b.binary('and', enable, common ?? enable),
      address: [b.resize(valueOf(write.address), addressWidthOf(depth))],
      data: b.split(valueOf(write.data)),
      mask: common === undefined ? mask : [],
    };
  }

  private tableRow(contents: readonly bigint[], width: number, index: NodeId): NodeId {
    const key = `${width} ${contents.join()}`;
    let memory = this.tableNumbers.get(key);
    if (memory === undefined) {
      memory = this.memories.length + this.tables.length;
      this.tableNumbers.set(key, memory);
      this.tables.push({ width, addressWidth: this.builder.widthOf(index), contents, writes: [] });
    }
    return this.row(memory, width, index);
  }

  private row(memory: number, rowWidth: number, address: NodeId): NodeId {
    return this.builder.byWords(rowWidth, (low, width) =>
      this.builder.intern({ op: 'read', width, args: [address], low, memory }),
    );
  }
}
