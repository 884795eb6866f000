/**
 * A bench on the built-in simulator. Handshakes are worked out for 32 lanes at a time, as masks, so a cycle
 * costs next to nothing for a lane that moves no byte. One lane behaves exactly as in sim/core_harness.cpp.
 */
import type { Program } from '../../../compiler/simulator/compile.ts';
import { GROUP_LANES } from '../../../compiler/simulator/signal.ts';
import { Simulator, type Signal } from '../../../compiler/simulator/simulator.ts';
import { SLIP } from '../../../machine/protocol/codes.ts';
import type { Bench, BenchSettings, LaneOutput, Order, Report, Run } from './bench.ts';

export const SIM_CYCLES_PER_RUN = { 1: 4096, 128: 512 } as const;

/** The host's turn costs more than the few cycles for which one of many lanes then waits. */
const FEWEST_CYCLES = { 1: 0, 128: 48 } as const;

/** Given a bench's simulator, it gives what to do in every cycle, once the inputs are set and before the edge. */
export type Watcher = (simulator: Simulator) => () => void;

class Lane {
  /** Bytes for the core, and how many of them it has taken. */
  pending: Uint8Array = new Uint8Array(0);
  taken = 0;
  received: number[] = [];
  repliesOwed = 0;
  isInFrame = false;
}

/** Up to 32 lanes. Each number here is a mask with a bit for each. */
class Group {
  readonly lanes: readonly Lane[];
  readonly all: number;
  hasPending = 0;
  offering = 0;
  accepting = 0;
  resetting = 0;
  /** Its inputs stay as they are until the next order. */
  isAtRest = false;

  constructor(
    readonly index: number,
    size: number,
  ) {
    this.lanes = Array.from({ length: size }, () => new Lane());
    this.all = (-1 >>> (GROUP_LANES - size)) | 0;
  }
}

function highestBit(mask: number): number {
  return 31 - Math.clz32(mask);
}

class SimBench implements Bench {
  readonly lanes: number;
  readonly cyclesPerRun: number;
  private readonly groups: readonly Group[];
  private readonly rst: Signal;
  private readonly toCore: Record<'data' | 'valid' | 'ready', Signal>;
  private readonly fromCore: Record<'data' | 'valid' | 'ready', Signal>;
  private readonly stall: number;
  private noise: number;
  private someLaneIsDone = false;

  constructor(
    private readonly simulator: Simulator,
    { seed, stall }: BenchSettings,
    private readonly look?: () => void,
  ) {
    const { lanes } = simulator;
    const stream = (port: string): typeof this.toCore => ({
      data: simulator.signal(`${port}_tdata`),
      valid: simulator.signal(`${port}_tvalid`),
      ready: simulator.signal(`${port}_tready`),
    });
    const groupSize = Math.min(lanes, GROUP_LANES);
    this.lanes = lanes;
    this.cyclesPerRun = SIM_CYCLES_PER_RUN[lanes];
    this.groups = Array.from({ length: lanes / groupSize }, (_, index) => new Group(index, groupSize));
    this.rst = simulator.signal('rst');
    this.toCore = stream('s_axis');
    this.fromCore = stream('m_axis');
    this.stall = stall;
    this.noise = seed | 0;
  }

  run({ orders, maxCycles }: Run): Promise<Report> {
    for (const order of orders) this.take(order);
    this.someLaneIsDone = false;
    const resets = orders.some(({ reset }) => reset) ? 1 : 0;
    if (resets) this.resetCycle();
    let cycles = 0;
    const fewest = Math.min(FEWEST_CYCLES[this.simulator.lanes], maxCycles);
    for (; cycles < (this.someLaneIsDone ? fewest : maxCycles); cycles++) {
      if (this.isQuiet()) cycles += this.simulator.skipWhileLow('m_axis_tvalid', maxCycles - cycles - 1);
      this.cycle();
    }
    return Promise.resolve({ cycles: resets + cycles, outputs: this.collectOutputs() });
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  private take({ lane: number, reset, bytes, replies }: Order): void {
    const group = this.groups[Math.floor(number / GROUP_LANES)];
    const lane = group.lanes[number % GROUP_LANES];
    const bit = 1 << (number % GROUP_LANES);
    lane.repliesOwed = replies;
    group.isAtRest = false;
    if (reset) {
      lane.taken = lane.pending.length;
      lane.isInFrame = false;
      group.resetting |= bit;
      group.offering &= ~bit;
    }
    if (bytes.length > 0) {
      lane.pending = Buffer.concat([lane.pending.subarray(lane.taken), bytes]);
      lane.taken = 0;
    }
    group.hasPending = lane.taken < lane.pending.length ? group.hasPending | bit : group.hasPending & ~bit;
  }

  /** Then the bench has nothing to do until a core speaks. */
  private isQuiet(): boolean {
    return !this.someLaneIsDone && !this.look && this.groups.every(({ isAtRest }) => isAtRest);
  }

  /** An ordinary cycle for the lanes that are not being reset. */
  private resetCycle(): void {
    for (const group of this.groups) this.rst.setLanes(group.index, group.resetting);
    this.cycle();
    for (const group of this.groups) this.rst.setLanes(group.index, (group.resetting = 0));
  }

  /** Every input is set before any output is read, so that the circuit is evaluated once. */
  private cycle(): void {
    const { groups } = this;
    for (let index = 0; index < groups.length; index++) this.driveInputs(groups[index]);
    for (let index = 0; index < groups.length; index++) this.moveBytes(groups[index]);
    this.look?.();
    this.simulator.step();
  }

  private driveInputs(group: Group): void {
    if (group.isAtRest) return;
    const { toCore } = this;
    const active = group.all & ~group.resetting;
    group.accepting = active;
    const mayOffer = this.stall === 0 ? active : this.applyStalls(group, active);
    // Once offered, a byte stays until it is taken.
    let fresh = group.hasPending & mayOffer & ~group.offering;
    group.offering |= fresh;
    for (; fresh !== 0; fresh ^= 1 << highestBit(fresh)) {
      const place = highestBit(fresh);
      const { pending, taken } = group.lanes[place];
      toCore.data.set(pending[taken], group.index * GROUP_LANES + place);
    }
    toCore.valid.setLanes(group.index, group.offering);
    this.fromCore.ready.setLanes(group.index, group.accepting);
    group.isAtRest = (this.stall | group.offering | group.resetting) === 0;
  }

  /** Stalls outputs, puts junk on idle inputs, and gives the lanes whose input is not stalled. */
  private applyStalls(group: Group, active: number): number {
    let mayOffer = active;
    for (let left = active; left !== 0; left ^= 1 << highestBit(left)) {
      const place = highestBit(left);
      const bit = 1 << place;
      this.noise ^= this.noise << 13;
      this.noise ^= this.noise >>> 17;
      this.noise ^= this.noise << 5;
      if ((this.noise & 0xff) < this.stall) mayOffer ^= bit;
      if (((this.noise >>> 8) & 0xff) < this.stall) group.accepting ^= bit;
      if (!(group.offering & bit)) this.toCore.data.set(this.noise >>> 24, group.index * GROUP_LANES + place);
    }
    return mayOffer;
  }

  private moveBytes(group: Group): void {
    let taken = group.offering === 0 ? 0 : group.offering & this.toCore.ready.getLanes(group.index);
    group.offering ^= taken;
    for (; taken !== 0; taken ^= 1 << highestBit(taken)) {
      const lane = group.lanes[highestBit(taken)];
      if (++lane.taken === lane.pending.length) group.hasPending ^= 1 << highestBit(taken);
    }
    let given = group.accepting & this.fromCore.valid.getLanes(group.index);
    for (; given !== 0; given ^= 1 << highestBit(given)) {
      const place = highestBit(given);
      this.receive(group.lanes[place], this.fromCore.data.get(group.index * GROUP_LANES + place));
    }
  }

  private receive(lane: Lane, byte: number): void {
    lane.received.push(byte);
    if (byte === SLIP.end && lane.isInFrame && --lane.repliesOwed === 0) this.someLaneIsDone = true;
    lane.isInFrame = byte !== SLIP.end;
  }

  private collectOutputs(): LaneOutput[] {
    const outputs: LaneOutput[] = [];
    for (const { index, lanes } of this.groups) {
      lanes.forEach(({ received }, place) => {
        if (received.length === 0) return;
        outputs.push({ lane: index * GROUP_LANES + place, bytes: new Uint8Array(received) });
        received.length = 0;
      });
    }
    return outputs;
  }
}

export async function startSimBench(
  program: Program,
  settings: BenchSettings,
  watcher?: Watcher,
): Promise<Bench> {
  const simulator = await Simulator.load(program);
  return new SimBench(simulator, settings, watcher?.(simulator));
}
