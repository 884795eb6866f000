/**
 * Decides which operands are loaded and which are still in one of the processor's registers. Left to itself, V8 copies a
 * value that it has just loaded to the stack, to load it from there again.
 */
import type { NodeId } from '../graph/graph.ts';
import { append } from '../graph/lists.ts';

/** Of the 16 on x86-64. V8 needs the others. */
const REGISTERS = 13;
/** A value that waits for more steps than this is pinned. */
const LONGEST_WAIT = 5;

/** One piece of work. A call to another function empties every register first. */
export interface Step {
  readonly reads: readonly NodeId[];
  readonly makes?: NodeId;
  readonly followsCall: boolean;
}

export interface Plan {
  readonly loads: readonly NodeId[];
  /** V8 computes a gate as late as it can, and spills its operands meanwhile. Storing the gate pins it to its step. */
  readonly isPinned: boolean;
}

/** A plan for each step. The value that gives way is the one that is read next the latest. */
export function planRegisters(steps: readonly Step[]): Plan[] {
  const comingReads = new Map<NodeId, number[]>();
  for (let turn = steps.length - 1; turn >= 0; turn--)
    for (const id of steps[turn].reads) append(comingReads, id, turn);
  const nextRead = (id: NodeId): number => comingReads.get(id)?.at(-1) ?? Infinity;

  let held: NodeId[] = [];
  return steps.map(({ reads, makes, followsCall }, turn) => {
    if (followsCall) held = [];
    const loads = reads.filter((id, place) => !held.includes(id) && reads.indexOf(id) === place);
    for (const id of reads) comingReads.get(id)?.pop();
    held = [...held, ...loads, ...(makes === undefined ? [] : [makes])].filter(
      (id) => nextRead(id) < Infinity,
    );
    if (held.length > REGISTERS) held = held.sort((a, b) => nextRead(a) - nextRead(b)).slice(0, REGISTERS);
    return { loads, isPinned: makes !== undefined && nextRead(makes) > turn + LONGEST_WAIT };
  });
}
