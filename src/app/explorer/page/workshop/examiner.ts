/** Takes a student's code to a verdict, away from the page's thread. */
import type { Netlist } from '../../../../compiler/hdl/netlist.ts';
import type { Circuit } from '../../circuit/circuit.ts';
import type { Exercise, Sheet } from '../../workshop/exercise.ts';
import type { Grade } from '../../workshop/grade.ts';
import { refusal, SECONDS_TO_BUILD, TOO_SLOW } from '../../workshop/refusal.ts';
import { Sandbox, TooSlow } from './sandbox.ts';

const SECONDS_TO_GRADE = 20;
const SECONDS_TO_INSTALL = 120;

export interface Examined {
  readonly grade: Grade;
  /** Only after a pass. */
  readonly netlist?: Netlist;
}

/** It does one thing at a time. */
export class Examiner {
  /** Started ahead of time, and used once. */
  private builder = new Sandbox();
  private judge = new Sandbox();

  async examine({ id }: Exercise, sheet: Sheet, code: string): Promise<Examined> {
    const { builder } = this;
    try {
      const built = await builder.run(SECONDS_TO_BUILD, 'build', id, code).finally(() => builder.stop());
      const grade = await this.judge.run(SECONDS_TO_GRADE, 'grade', id, sheet, built);
      return 'pass' in grade && 'netlist' in built ? { grade, netlist: built.netlist } : { grade };
    } catch (error) {
      this.replaceJudge();
      return { grade: refusal(error instanceof TooSlow ? TOO_SLOW : `The code crashed: ${String(error)}`) };
    } finally {
      this.builder = new Sandbox();
    }
  }

  install(square: Netlist, stockName: string, code: string): Promise<Circuit> {
    return this.judge.run(SECONDS_TO_INSTALL, 'install', square, stockName, code).catch((error: unknown) => {
      this.replaceJudge();
      throw error;
    });
  }

  /** One that has failed may still be at work. */
  private replaceJudge(): void {
    this.judge.stop();
    this.judge = new Sandbox();
  }
}
