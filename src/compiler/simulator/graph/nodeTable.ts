import { type Node, type NodeId, ones, range, WORD } from './graph.ts';

/** Nodes, each made only once, and the wiring between them in its simplest form. */
export class NodeTable {
  readonly nodes: Node[] = [];
  private readonly known = new Map<string, NodeId>();

  /** A value that comes from outside the logic, and so equals no other. */
  source(op: 'input' | 'register', width: number): NodeId {
    return this.nodes.push({ op, width, args: [] }) - 1;
  }

  intern(node: Node): NodeId {
    const { op, width, args, value, low, memory } = node;
    const key = `${op} ${width} ${args.join()} ${value ?? low ?? ''} ${memory ?? ''}`;
    let id = this.known.get(key);
    if (id === undefined) {
      id = this.nodes.push({ op, width, args, value, low, memory }) - 1;
      this.known.set(key, id);
    }
    return id;
  }

  widthOf(id: NodeId): number {
    return this.nodes[id].width;
  }

  /** Undefined unless it is a constant. */
  valueOf(id: NodeId): bigint | undefined {
    return this.nodes[id].value;
  }

  partsOf(id: NodeId): readonly NodeId[] {
    return this.nodes[id].op === 'concat' ? this.nodes[id].args : [id];
  }

  /** A value of any width, from a maker of each of its words. */
  byWords(width: number, make: (low: number, width: number) => NodeId): NodeId {
    if (width <= WORD) return make(0, width);
    const lows = range(Math.ceil(width / WORD)).map((word) => word * WORD);
    return this.concat(lows.map((low) => make(low, Math.min(WORD, width - low))));
  }

  /** The value in pieces of `size` bits; the last may be shorter. */
  split(id: NodeId, size = WORD): NodeId[] {
    const width = this.widthOf(id);
    return range(Math.ceil(width / size)).map((piece) =>
      this.slice(id, piece * size, Math.min(size, width - piece * size)),
    );
  }

  constant(value: bigint, totalWidth: number): NodeId {
    return this.byWords(totalWidth, (low, width) =>
      this.intern({ op: 'const', width, args: [], value: (value >> BigInt(low)) & ones(width) }),
    );
  }

  repeat(bit: NodeId, times: number): NodeId {
    const value = this.valueOf(bit);
    if (value !== undefined) return this.constant(-value, times);
    return this.byWords(times, (_, width) =>
      width === 1 ? bit : this.intern({ op: 'repeat', width, args: [bit] }),
    );
  }

  /** The one bit that a word is made of, if all its bits are sure to be alike. */
  repeatedBit(id: NodeId): NodeId | undefined {
    const { op, width, args, value } = this.nodes[id];
    if (width === 1) return id;
    if (value === 0n || value === ones(width)) return this.constant(value, 1);
    return op === 'repeat' ? args[0] : undefined;
  }

  /** Cuts off high bits, or adds zeros there. */
  resize(id: NodeId, width: number): NodeId {
    const missing = width - this.widthOf(id);
    return missing > 0 ? this.concat([id, this.constant(0n, missing)]) : this.slice(id, 0, width);
  }

  slice(id: NodeId, low: number, width: number): NodeId {
    const node = this.nodes[id];
    if (width === node.width) return id;
    if (node.value !== undefined) return this.constant(node.value >> BigInt(low), width);
    if (node.op === 'slice') return this.slice(node.args[0], low + (node.low ?? 0), width);
    if (node.op === 'repeat') return this.repeat(node.args[0], width);
    if (node.op !== 'concat') return this.intern({ op: 'slice', width, args: [id], low });
    const pieces: NodeId[] = [];
    let start = 0;
    for (const part of node.args) {
      const from = Math.max(low, start);
      const to = Math.min(low + width, start + this.widthOf(part));
      if (from < to) pieces.push(this.slice(part, from - start, to - from));
      start += this.widthOf(part);
    }
    return this.concat(pieces);
  }

  concat(values: readonly NodeId[]): NodeId {
    if (values.length === 1) return values[0];
    const parts: NodeId[] = [];
    for (const part of values.flatMap((value) => this.partsOf(value))) {
      const joined = parts.length > 0 ? this.join(parts[parts.length - 1], part) : undefined;
      if (joined === undefined) parts.push(part);
      else parts[parts.length - 1] = joined;
    }
    if (parts.length === 1) return parts[0];
    const width = parts.reduce((sum, part) => sum + this.widthOf(part), 0);
    return this.intern({ op: 'concat', width, args: parts });
  }

  /** Two neighbouring parts as one, where there is such a node. */
  private join(lowerId: NodeId, upperId: NodeId): NodeId | undefined {
    const [lower, upper] = [this.nodes[lowerId], this.nodes[upperId]];
    const width = lower.width + upper.width;
    if (width > WORD) return undefined;
    if (lower.value !== undefined && upper.value !== undefined) {
      return this.constant(lower.value | (upper.value << BigInt(lower.width)), width);
    }
    const { low = 0 } = lower;
    const sameSource = lower.op === 'slice' && upper.op === 'slice' && lower.args[0] === upper.args[0];
    if (sameSource && upper.low === low + lower.width) return this.slice(lower.args[0], low, width);
    const bit = lower.op === 'repeat' ? lower.args[0] : lowerId;
    const sameBit = bit === (upper.op === 'repeat' ? upper.args[0] : upperId) && this.widthOf(bit) === 1;
    return sameBit ? this.repeat(bit, width) : undefined;
  }
}
