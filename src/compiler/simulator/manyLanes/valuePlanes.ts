/** Which plane holds each value, between the task that makes it and those that load it. */
import type { Assembly } from '../../wasm/assembly.ts';
import type { Code } from '../../wasm/code.ts';
import { type Node, type NodeId, ones, type Register } from '../graph/graph.ts';
import { LANES, PLANE } from './planes.ts';

export class ValuePlanes {
  /** Where a value lies for good: sources, and bits read from memories. */
  readonly homes = new Map<NodeId, number>();
  /** The turn of the last task that loads each value. */
  readonly lastLoad = new Map<NodeId, number>();
  /** Where each register's next value goes: its home, unless the old one is still to be read then. */
  readonly nexts = new Map<Register, number>();
  /** Planes that hold values until their last load. They are reused, to stay in the processor's cache. */
  private readonly borrowed = new Map<NodeId, number>();
  private readonly free: number[] = [];

  constructor(
    private readonly assembly: Assembly,
    private readonly nodes: readonly Node[],
  ) {}

  /**
   * `updates` has the register that is updated in each turn, if any. Those whose updates must be put off lie together,
   * so that one copy makes them all; this gives what writes that copy.
   */
  placeRegisters(updates: readonly (Register | undefined)[]): (code: Code) => unknown {
    const [putOff, inPlace]: Register[][] = [[], []];
    updates.forEach((register, turn) => {
      if (register) ((this.lastLoad.get(register.node) ?? 0) > turn ? putOff : inPlace).push(register);
    });
    const bytes = PLANE * putOff.length;
    const homes = this.assembly.allocate(bytes + PLANE * inPlace.length);
    const aside = this.assembly.allocate(bytes);
    [...putOff, ...inPlace].forEach((register, place) => {
      this.homes.set(register.node, homes + PLANE * place);
      this.nexts.set(register, (place < putOff.length ? aside : homes) + PLANE * place);
      this.assembly.initialise(homes + PLANE * place, register.initial * ones(LANES));
    });
    return (code) => code.copy(homes, aside, bytes);
  }

  /** A plane for a gate that has just been computed, if any task loads it. */
  borrow(id: NodeId): number | undefined {
    if (!this.lastLoad.has(id)) return undefined;
    const plane = this.free.pop() ?? this.assembly.allocate(PLANE);
    this.borrowed.set(id, plane);
    return plane;
  }

  load(code: Code, id: NodeId, turn: number): Code {
    const plane = this.homes.get(id) ?? this.borrowed.get(id);
    if (plane === undefined) return code.i64(-(this.nodes[id].value ?? 0n)).op('i64x2.splat');
    if (this.borrowed.has(id) && this.lastLoad.get(id) === turn) this.free.push(plane);
    return code.loadAt(PLANE, plane);
  }
}
