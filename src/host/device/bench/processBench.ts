/** A bench that is a program: sim/core_harness.cpp, which describes the dialogue, or sim/core_bench.v. */
import { createInterface } from 'node:readline';
import { keepNodeAlive, type Command } from '../../../compiler/testbench/command.ts';
import { ToolError } from '../../../platform/errors.ts';
import { spawnProgram, type RunningProgram } from '../../../platform/processes.ts';
import type { Bench, BenchSettings, Report, Run } from './bench.ts';

const REPORT = /^@bench ([0-9a-f]+) (\S+) ([0-9a-f]*)$/;
const NO_FAULT = '-';
const QUOTED_LINES = 10;
/** A run takes milliseconds. One that takes this long is stuck within a cycle, which no budget can catch. */
const STUCK_SECONDS = 120;

class ProcessBench implements Bench {
  readonly lanes = 1;
  readonly cyclesPerRun: number;
  private readonly simulator: string;
  private readonly program: RunningProgram;
  /** The last lines that the Verilog itself, or its simulator, has printed. */
  private remarks: string[] = [];
  private waiter?: { resolve(report: Report): void; reject(error: Error): void };
  private failure?: Error;

  constructor(simulator: string, program: RunningProgram, cyclesPerRun: number) {
    this.simulator = simulator;
    this.program = program;
    this.cyclesPerRun = cyclesPerRun;
    for (const stream of [program.child.stdout, program.child.stderr]) {
      createInterface(stream).on('line', (line) => this.takeLine(line));
    }
    void program.exited.then(() => this.fail('ended the simulation'));
    keepNodeAlive(this.program, false);
  }

  /** While it runs, its timer keeps the event loop alive. */
  async run({ orders: [{ reset, replies, bytes }], maxCycles }: Run): Promise<Report> {
    if (this.failure) throw this.failure;
    const numbers = [Number(reset), replies, maxCycles, bytes.length, ...bytes];
    this.program.child.stdin.write(`${numbers.map((number) => number.toString(16)).join(' ')}\n`);
    const stuck = `made no progress for ${STUCK_SECONDS} s; the Verilog may have a combinational loop`;
    const timer = setTimeout(() => this.fail(stuck), STUCK_SECONDS * 1000);
    try {
      return await new Promise((resolve, reject) => (this.waiter = { resolve, reject }));
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    keepNodeAlive(this.program, true);
    return this.program.stop();
  }

  private takeLine(line: string): void {
    const match = REPORT.exec(line);
    if (match) {
      const [, cycles, fault, hex] = match;
      const undefinedPort = fault === NO_FAULT ? undefined : fault;
      const output = { lane: 0, bytes: Buffer.from(hex, 'hex'), undefinedPort };
      this.waiter?.resolve({ cycles: parseInt(cycles, 16), outputs: [output] });
    } else if (line !== '') {
      this.remarks = [...this.remarks, line].slice(-QUOTED_LINES);
    }
  }

  private fail(deed: string): void {
    this.failure ??= new ToolError([`${this.simulator} ${deed}.`, ...this.remarks].join('\n'));
    this.waiter?.reject(this.failure);
  }
}

export async function startProcessBench(
  command: Command,
  cyclesPerRun: number,
  { seed, stall }: BenchSettings,
): Promise<Bench> {
  const program = await spawnProgram(command.program, [...command.args, `+seed=${seed}`, `+stall=${stall}`]);
  return new ProcessBench(command.simulator, program, cyclesPerRun);
}
