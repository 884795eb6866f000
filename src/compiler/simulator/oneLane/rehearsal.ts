/** Runs a program for a short while, to learn which of its blocks are hardly ever skipped. */
import type { Exports, Program } from '../program.ts';

/** Typical work for a circuit. It decides only how fast one lane runs, never what it computes. */
export interface Rehearsal {
  readonly cycles: number;
  /** An input's value in each cycle, of up to 32 bits. After its last one it is 0. */
  readonly inputs: Readonly<Record<string, readonly number[]>>;
}

/** Past this share of the cycles, watching a block's inputs costs more than skipping it saves. */
const BUSY_SHARE = 0.8;

/** `counts` are the addresses at which the blocks count their runs. Gives the places of the busy ones. */
export function busyBlocks(
  { wasm, signals }: Program,
  counts: readonly number[],
  { cycles, inputs }: Rehearsal,
): number[] {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(wasm)));
  const { memory, settle, clock } = exports as Exports;
  const words = new Uint32Array(memory.buffer);
  for (let cycle = 0; cycle < cycles; cycle++) {
    for (const [path, values] of Object.entries(inputs)) {
      const signal = signals.get(path);
      if (signal?.input) words[signal.address / 4] = values.at(cycle) ?? 0;
    }
    settle();
    clock();
  }
  return counts.flatMap((address, block) => (words[address / 4] >= BUSY_SHARE * cycles ? [block] : []));
}
