/**
 * A blocking exchange of lines with a simulator's process, which is what lets poke, peek and step be
 * synchronous. Node's own pipes never block, so this uses a pair of named ones.
 */
import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../../platform/errors.ts';
import { runProgram, spawnProgram } from '../../platform/processes.ts';
import { inScratchFolder, keepNodeAlive, type Command } from './command.ts';

const REPORT = /^@bench (.*)\n/m;
const HINT =
  'Simulating a circuit with Verilator or Icarus needs a POSIX system; the built-in simulator does not.';

export class Dialogue {
  private readonly simulator: string;
  private readonly orders: number;
  private readonly reports: number;
  private readonly chunk = Buffer.alloc(2 ** 16);

  private constructor(simulator: string, folder: string) {
    this.simulator = simulator;
    // Each open waits for the shell to open the other end, which it does in this order.
    this.orders = openSync(join(folder, 'orders'), 'w');
    this.reports = openSync(join(folder, 'reports'), 'r');
  }

  static open({ simulator, program, args }: Command): Promise<Dialogue> {
    return inScratchFolder({}, async (cwd) => {
      await runProgram('mkfifo', ['orders', 'reports'], { cwd, hint: HINT });
      const script = 'exec <orders >reports 2>&1; cd /; exec "$@"';
      keepNodeAlive(await spawnProgram('/bin/sh', ['-c', script, 'sh', program, ...args], { cwd }), false);
      return new Dialogue(simulator, cwd);
    });
  }

  /** Sends an order, and waits for its report. */
  ask(order: string): string {
    try {
      writeFileSync(this.orders, `${order}\n`);
    } catch {
      // The program has gone, and its last words are still to be read.
    }
    for (let text = ''; ;) {
      const length = readSync(this.reports, this.chunk);
      if (length === 0) throw new ToolError(`${this.simulator} ended the simulation.\n${text}`.trim());
      text += this.chunk.toString('utf8', 0, length);
      const report = REPORT.exec(text);
      if (report) return report[1];
    }
  }

  /** The program leaves at the end of its orders. */
  close(): void {
    closeSync(this.orders);
    closeSync(this.reports);
  }
}
