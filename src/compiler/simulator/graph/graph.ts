/**
 * The simulator's own form of a circuit: flat, free of names and loops, with few operations, none wider than a
 * machine word. The same form holds a circuit of single gates, whose words are all one bit wide.
 */

/** An index into `nodes`. A node's args all come before it. */
export type NodeId = number;

export const WORD = 64;

export type BinaryOp = 'and' | 'or' | 'xor' | 'add' | 'sub' | 'mul' | 'eq' | 'lt' | 'shl' | 'shr';

export type NodeOp =
  | 'const'
  | 'input'
  | 'register'
  /** A shift's amount has at most 6 bits. */
  | BinaryOp
  | 'not'
  | 'parity'
  /** The first arg and not the second; only among gates. */
  | 'andNot'
  /** `[select, whenOne, whenZero]`. */
  | 'mux'
  /** Least significant part first. Only a concat may be wider than a word, and then it is never computed. */
  | 'concat'
  | 'slice'
  /** Copies of one bit. */
  | 'repeat'
  /** The bits from `low` up of a row of `memory`; the args are its address. */
  | 'read';

export interface Node {
  readonly op: NodeOp;
  readonly width: number;
  readonly args: readonly NodeId[];
  readonly value?: bigint;
  readonly low?: number;
  readonly memory?: number;
}

export interface Register {
  readonly node: NodeId;
  readonly next: NodeId;
  readonly initial: bigint;
}

/** Each value is a list of words, least significant first. */
export interface Write {
  readonly enable: NodeId;
  readonly address: readonly NodeId[];
  readonly data: readonly NodeId[];
  /** Empty when all bits are written. */
  readonly mask: readonly NodeId[];
}

/** It has a row for every address, so nothing checks bounds. A table is a memory with no writes. */
export interface Storage {
  readonly width: number;
  readonly addressWidth: number;
  readonly contents: readonly bigint[];
  readonly writes: readonly Write[];
}

export interface NamedValue {
  readonly path: string;
  readonly width: number;
  readonly words: readonly NodeId[];
}

export interface Graph {
  readonly nodes: readonly Node[];
  readonly registers: readonly Register[];
  readonly memories: readonly Storage[];
  readonly inputs: readonly NamedValue[];
  readonly outputs: readonly NamedValue[];
}

export function ones(width: number): bigint {
  return (1n << BigInt(width)) - 1n;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** Its value is there without being computed. */
export function isSource({ op }: Node): boolean {
  return op === 'const' || op === 'input' || op === 'register';
}

export function operandsOf({ enable, address, data, mask }: Write): NodeId[] {
  return [enable, ...address, ...data, ...mask];
}

/** The nodes that are needed after settling. */
export function rootsOf({ outputs, registers, memories }: Graph): NodeId[] {
  return [
    ...outputs.flatMap(({ words }) => words),
    ...registers.map(({ next }) => next),
    ...memories.flatMap(({ writes }) => writes.flatMap(operandsOf)),
  ];
}

/** Drops the registers and the memory writes that no output depends on, in any number of cycles. */
export function withoutDeadState(graph: Graph): Graph {
  const nextOf = new Map(graph.registers.map(({ node, next }) => [node, next]));
  const live = new Set(graph.outputs.flatMap(({ words }) => words));
  const liveMemories = new Set<number>();
  for (const id of live) {
    const { args, memory } = graph.nodes[id];
    for (const arg of args) live.add(arg);
    live.add(nextOf.get(id) ?? id);
    if (memory === undefined || liveMemories.has(memory)) continue;
    liveMemories.add(memory);
    for (const operand of graph.memories[memory].writes.flatMap(operandsOf)) live.add(operand);
  }
  const unused: Storage = { width: 1, addressWidth: 0, contents: [], writes: [] };
  return {
    ...graph,
    registers: graph.registers.filter(({ node }) => live.has(node)),
    memories: graph.memories.map((memory, index) => (liveMemories.has(index) ? memory : unused)),
  };
}
