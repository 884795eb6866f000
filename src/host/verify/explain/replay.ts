/** The Verilog under test on one lane of the built-in simulator, with its insides in view. */
import type { Program } from '../../../compiler/simulator/program.ts';
import { VcdWriter } from '../../../compiler/simulator/vcd.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import type { StartBench } from '../../device/bench/bench.ts';
import { startSimBench, type Watcher } from '../../device/bench/simBench.ts';
import type { Rtl } from '../../device/rtl.ts';
import type { ProbedCore } from '../probes/probedCore.ts';
import type { Deadline } from './deadline.ts';
import { FOLLOWED_SIGNALS } from './divergence.ts';
import type { Waveform } from './explanation.ts';
import type { SaveWaveform } from './waveforms.ts';

/** The searcher's own modules, but not the 64 squares of each array. */
const WATCHED_DEPTH = 2;
const CYCLES_BETWEEN_LOOKS_AT_THE_TIME = 1024;

/** Thrown through a bench to end its run. */
class Interruption extends Error {}

/** Something to do with a fresh core. It does the same, cycle for cycle, each time. */
export type Scenario<Result> = (start: StartBench) => Promise<Result>;

export class Replay {
  private constructor(
    readonly core: ProbedCore,
    private readonly top: string,
    private readonly program: Program,
  ) {}

  static async compile(rtl: Rtl, core: ProbedCore): Promise<Replay> {
    const signals = new Set([...core.signalsDownTo(WATCHED_DEPTH), ...FOLLOWED_SIGNALS]);
    const observe = [...signals].filter((name) => core.has(name)).map((name) => core.pathOf(name));
    return new Replay(core, rtl.top, await programFromVerilog(rtl, { lanes: 1, observe }));
  }

  /** Null if it was still going when the time was up. */
  async play<Result>(
    scenario: Scenario<Result>,
    isLate: Deadline,
    watchers: readonly Watcher[] = [],
  ): Promise<Result | null> {
    const watcher: Watcher = (simulator) => {
      const looks = watchers.map((watch) => watch(simulator));
      return () => {
        for (const look of looks) look();
        const isDue = simulator.cycle % CYCLES_BETWEEN_LOOKS_AT_THE_TIME === 0;
        if (isDue && isLate()) throw new Interruption();
      };
    };
    try {
      return await scenario((settings) => startSimBench(this.program, settings, watcher));
    } catch (error) {
      if (error instanceof Interruption) return null;
      throw error;
    }
  }

  /** Writes the cycles from `first` to `last` as a waveform. */
  async record(
    scenario: Scenario<unknown>,
    first: number,
    last: number,
    save: SaveWaveform,
  ): Promise<Waveform> {
    const signals = [...this.program.signals]
      .filter(([path]) => path !== 'clk' && !path.endsWith('.clk'))
      .map(([path, { width }]) => ({ path, width }));
    const vcd = new VcdWriter(signals, { top: this.top, clock: 'clk' });
    const firstCycle = Math.max(first, 0);
    let lastCycle = firstCycle;
    const recorder: Watcher = (simulator) => () => {
      if (simulator.cycle > last) throw new Interruption();
      if (simulator.cycle < firstCycle) return;
      lastCycle = simulator.cycle;
      vcd.sample(
        signals.map(({ path }) => simulator.peek(path)),
        lastCycle,
      );
    };
    await this.play(scenario, () => false, [recorder]);
    return { file: save(vcd.finish()), firstCycle, lastCycle };
  }
}
