/** Simulated boards on faulty lines, in virtual time: the serial device's own code, with no port and no timer. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Simulator } from '../../../../src/compiler/simulator/simulator.ts';
import type { CoreFault } from '../../../../src/host/device/coreFault.ts';
import { loadDesign } from '../../../../src/host/device/designFile.ts';
import { HostUart } from '../../../../src/host/device/serial/hostUart.ts';
import { openLineDevice } from '../../../../src/host/device/serial/lineDevice.ts';
import { type SerialLine, LineLink, TICK_MS } from '../../../../src/host/device/serial/lineLink.ts';
import { boardProgram, busySignals, CYCLES_A_BIT } from '../../../../src/host/device/serial/virtualBoard.ts';
import { type Design, helloOf } from '../../../../src/machine/design/design.ts';
import type { Job } from '../../../../src/machine/protocol/jobs.ts';
import { ReferenceEngine } from '../../../../src/machine/reference/engine.ts';

/** Every board in the tests has this design, so that Yosys reads it once. */
export const DESIGN = fileURLToPath(new URL('../fixtures/board.json', import.meta.url));
const CYCLES_PER_TICK = 500;
/** The time of 150 bytes: less than the longest replies take, so that time-outs also come with no fault. */
const PATIENCE_TICKS = 24;

const design = await loadDesign(DESIGN);
const programs: Record<string, ReturnType<typeof boardProgram>> = {};

/** Gives the bytes that arrive in place of one. */
export type Damage = (byte: number) => number[];
export const intact: Damage = (byte) => [byte];

export class SimulatedLine {
  readonly uart: HostUart;
  readonly faults: CoreFault[] = [];
  toBoard = intact;
  toHost = intact;
  /** The board is reset when it has searched for so many more cycles. */
  resetAfter = Infinity;
  private listener?: Parameters<SerialLine['listen']>[0];
  private tick?: () => void;

  constructor(
    baudError: number,
    private readonly board: Design,
  ) {
    this.uart = new HostUart(CYCLES_A_BIT / (1 + baudError));
  }

  open({ epoch = 0, microcode = this.board.microcode } = {}) {
    const line: SerialLine = {
      write: (bytes) => this.uart.write([...bytes].flatMap((byte) => this.toBoard(byte))),
      listen: (listener) => (this.listener = listener),
      close: () => Promise.resolve(),
    };
    const ticker = (_: number, tick: () => void) => {
      this.tick = tick;
      return () => (this.tick = undefined);
    };
    // A poll queues behind the requests for every core.
    const link = new LineLink(line, ticker, PATIENCE_TICKS * TICK_MS * helloOf(this.board).cores);
    const onLinkFault = (fault: CoreFault) => this.faults.push(fault);
    return openLineDevice(link, {
      name: 'serial',
      place: 'the line',
      expected: helloOf(this.board),
      microcode,
      epoch,
      onLinkFault,
    });
  }

  deliver(bytes: ArrayLike<number>) {
    if (bytes.length > 0) this.listener?.received(Uint8Array.from(bytes));
  }

  passTime() {
    this.deliver(this.uart.received.splice(0).flatMap((byte) => this.toHost(byte)));
    this.tick?.();
  }
}

/** Runs `use` on the line of each lane, and clocks the boards until all are done. A hang is an error. */
export async function withLines(
  lanes: 1 | 128,
  maxCycles: number,
  use: (line: SimulatedLine) => Promise<void>,
  board = design,
) {
  const simulator = await Simulator.load(
    await (programs[`${board.hash} ${lanes}`] ??= boardProgram(board, lanes)),
  );
  const [rst, rx, tx, searching] = ['rst', 'rx', 'tx', busySignals(board)[0]].map((name) =>
    simulator.signal(name),
  );
  const lines = Array.from(
    { length: lanes },
    (_, lane) => new SimulatedLine([0, 0.02, -0.02][lane % 3], board),
  );
  const size = Math.min(lanes, 32);
  const all = (-1 >>> (32 - size)) | 0;
  const groups = Array.from({ length: lanes / size }, (_, index) => ({ index, rx: all, rst: all }));

  function cycle() {
    for (const group of groups) {
      rx.setLanes(group.index, group.rx);
      rst.setLanes(group.index, group.rst);
    }
    for (const group of groups) {
      const [sent, busy] = [tx.getLanes(group.index), searching.getLanes(group.index)];
      group.rx = group.rst = 0;
      for (let place = 0; place < size; place++) {
        const line = lines[group.index * size + place];
        group.rx |= line.uart.step((sent >> place) & 1) << place;
        if (!((busy >> place) & 1) || --line.resetAfter > 0) continue;
        group.rst |= 1 << place;
        line.resetAfter = Infinity;
      }
    }
    simulator.step();
  }

  let isDone = false;
  const done = Promise.all(lines.map(use));
  const finish = () => (isDone = true);
  done.then(finish, finish);
  while (!isDone) {
    if (simulator.cycle > maxCycles) throw new Error(`A hang: not done after ${maxCycles} cycles.`);
    for (let count = 0; count < CYCLES_PER_TICK; count++) cycle();
    for (const line of lines) line.passTime();
    await nextTurn();
  }
  await done;
}

/** The reference's answers to jobs that are done one after another. */
export function answersTo(jobs: readonly Job[]) {
  const engine = new ReferenceEngine(design);
  return jobs.map((job) => engine.run(job));
}

export function withoutEffort(result: object) {
  return { ...result, movesMade: null, cycles: null };
}

/** Damages the byte that comes after `count` others, and no other. */
export function once(count: number, damage: Damage): Damage {
  return (byte) => (count-- === 0 ? damage(byte) : [byte]);
}
