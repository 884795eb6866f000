/** A board's Verilog, UART pins and all, in the built-in simulator and behind a pseudo-terminal. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type LineRate, TICKS_A_BIT } from '../../../compiler/hdl/parts/uart.ts';
import type { LaneCount, Program } from '../../../compiler/simulator/compile.ts';
import { Simulator } from '../../../compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import { Random } from '../../../machine/chess/random.ts';
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { instanceName } from '../../../machine/hardware/core.ts';
import { uartCore } from '../../../machine/hardware/tops/boardUart.ts';
import { DEFAULT_BAUD } from '../../../machine/protocol/baud.ts';
import { ToolError } from '../../../platform/errors.ts';
import { type Rtl, rtlOf } from '../rtl.ts';
import { HostUart } from './hostUart.ts';
import { openPseudoTerminal } from './pseudoTerminal.ts';

/** The slowest clock that the UART allows, so that the line costs the fewest cycles. */
export const CYCLES_A_BIT = TICKS_A_BIT;
/** Some milliseconds' worth, and far longer than a core takes to start on a request or a reply. */
const BITS_A_SLICE = 256;

export interface VirtualBoardOptions {
  /** How much faster than the board the host's UART runs: 0.02 is 2% fast, and -0.02 is 2% slow. */
  readonly baudError?: number;
  /** One byte in so many has a bit flipped, in both directions. None by default. */
  readonly damage?: number;
  /** A `uart` top to run in place of the design's own, and the rates that it was emitted for. */
  readonly own?: { readonly rtl: Rtl; readonly rate: LineRate };
}

export interface VirtualBoard {
  /** For `serial:PATH`. */
  readonly path: string;
  /** Resolves after `close`, and rejects if the board ends for any other reason. */
  readonly ended: Promise<void>;
  /** As if its cable were pulled. */
  close(): Promise<void>;
}

/** A search shows at no pin, so these, one for each core, tell a board at work from one whose clock may stop. */
export function busySignals(design: Design): string[] {
  const { cores } = helloOf(design);
  return Array.from({ length: cores }, (_, core) => `core.${instanceName('searcher', core)}.report_busy`);
}

export function boardProgram(design: Design, lanes: LaneCount = 1): Promise<Program> {
  const top = uartCore(design, { baud: DEFAULT_BAUD, clockHz: CYCLES_A_BIT * DEFAULT_BAUD });
  return programFromVerilog(rtlOf(design, { top }), { lanes, observe: busySignals(design) });
}

/** Resets the board, and gives a function that runs a slice of cycles and says whether anything happened. */
function powerUp(simulator: Simulator, design: Design, uart: HostUart, cycles: number): () => boolean {
  const [rst, rx, tx, ...busy] = ['rst', 'rx', 'tx', ...busySignals(design)].map((name) =>
    simulator.signal(name),
  );
  rx.set(1);
  rst.set(1);
  simulator.step();
  rst.set(0);
  return () => {
    let isActive = false;
    let level = rx.get();
    for (let cycle = 0; cycle < cycles; cycle++) {
      // The input is set before an output is read, so that the circuit is evaluated once a cycle.
      rx.set(level);
      level = uart.step(tx.get());
      isActive ||= !uart.isIdle || busy.some((core) => core.get() === 1);
      simulator.step();
    }
    rx.set(level);
    return isActive;
  };
}

function lineWith(damage: number | undefined, random: Random): (bytes: Iterable<number>) => Uint8Array {
  return (bytes) =>
    Uint8Array.from(bytes, (byte) => (damage && random.oneIn(damage) ? byte ^ (1 << random.below(8)) : byte));
}

/** The board runs in this thread, and only while it has work. */
export async function startVirtualBoard(
  design: Design,
  { baudError = 0, damage, own }: VirtualBoardOptions = {},
): Promise<VirtualBoard> {
  const cyclesABit = own ? own.rate.clockHz / own.rate.baud : CYCLES_A_BIT;
  const uart = new HostUart(cyclesABit / (1 + baudError));
  const program = await (own
    ? programFromVerilog(own.rtl, { observe: busySignals(design) })
    : boardProgram(design));
  const runSlice = powerUp(await Simulator.load(program), design, uart, Math.ceil(BITS_A_SLICE * cyclesABit));
  const { path, socat } = await openPseudoTerminal();
  const [toBoard, toHost] = [1, 2].map((seed) => lineWith(damage, new Random(seed)));
  let [isRunning, isClosed] = [false, false];

  async function runWhileActive(): Promise<void> {
    isRunning = true;
    while (!isClosed && runSlice()) {
      if (uart.received.length > 0) socat.child.stdin.write(toHost(uart.received.splice(0)));
      await nextTurn();
    }
    isRunning = false;
  }

  socat.child.stdout.on('data', (bytes: Buffer) => {
    uart.write(toBoard(bytes));
    if (!isRunning) void runWhileActive();
  });
  const ended = socat.exited.then(() => {
    if (isClosed) return;
    isClosed = true;
    throw new ToolError(`socat has ended, and ${path} has gone with it.`);
  });
  // A caller need not watch for that.
  ended.catch(() => undefined);
  const close = (): Promise<void> => {
    isClosed = true;
    return socat.stop();
  };
  return { path, ended, close };
}
