/** Watches simulated Verilog, and notes which states, transitions and chess events it has reached. */
import type { Probe } from '../../../compiler/hdl/probes.ts';
import { GROUP_LANES } from '../../../compiler/simulator/signal.ts';
import type { Signal, Simulator } from '../../../compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import { lowestBit } from '../../../machine/chess/bitboard.ts';
import type { Design } from '../../../machine/design/design.ts';
import { SEARCHER } from '../../../machine/hardware/search/probes.ts';
import type { CoverageEvent } from '../../../machine/ports/probes.ts';
import type { StartBench } from '../../device/bench/bench.ts';
import { startSimBench } from '../../device/bench/simBench.ts';
import type { Rtl } from '../../device/rtl.ts';
import { fieldsOf, inCore, type Point, type ProbedCore } from '../probes/probedCore.ts';
import { chessEvents } from './events.ts';
import type { CoverageReport, Covered, Kind } from './report.ts';

type Goal = Point & Pick<CoverageEvent, 'values' | 'test'>;

const BOARD = inCore(SEARCHER.board.position.board);

export class Coverage {
  private readonly goals: Record<Kind, readonly Goal[]>;
  /** Only these are watched, so a run speeds up as it covers more. */
  private readonly unreached: Set<Goal>;

  constructor(
    private readonly core: ProbedCore,
    design: Design,
  ) {
    const ofMachines = (kind: 'states' | 'transitions'): Goal[] =>
      core.machines.flatMap((machine) =>
        machine[kind].map(({ name, signal }) => ({ name: `${machine.path}: ${name}`, signal })),
      );
    this.goals = {
      states: ofMachines('states'),
      transitions: ofMachines('transitions'),
      events: chessEvents(design).map((event) => ({ ...event, signal: inCore(event.strobe) })),
    };
    this.unreached = new Set(Object.values(this.goals).flat());
  }

  /** Benches on the built-in simulator, in this thread, all of which add to this coverage. */
  async benches(rtl: Rtl, lanes: 1 | 128): Promise<StartBench> {
    const wanted = [...this.unreached].flatMap(({ signal, values = {} }) => [
      signal,
      BOARD,
      ...Object.values(values).map(inCore),
    ]);
    const cores = this.core.eachCore();
    const paths = cores.flatMap((core) =>
      wanted.filter((name) => core.has(name)).map((name) => core.pathOf(name)),
    );
    const program = await programFromVerilog(rtl, { lanes, observe: [...new Set(paths)] });
    return (settings) =>
      startSimBench(program, settings, (simulator) => {
        const looks = cores.map((core) => this.watch(simulator, core));
        return () => looks.forEach((look) => look());
      });
  }

  report(): CoverageReport {
    const covered = (goals: readonly Goal[]): Covered => {
      const unreached = goals
        .filter((goal) => this.unreached.has(goal))
        .map(({ name, signal, values = {} }) => {
          const missing = [signal, ...Object.values(values).map(inCore)].find((wire) => !this.core.has(wire));
          return {
            name: missing ? `${name} (the Verilog has no ${missing})` : name,
            source: this.core.sourceOf(signal),
          };
        });
      return { reached: goals.length - unreached.length, total: goals.length, unreached };
    };
    const { states, transitions, events } = this.goals;
    return { states: covered(states), transitions: covered(transitions), events: covered(events) };
  }

  /** A goal is reached when any core reaches it. */
  private watch(simulator: Simulator, core: ProbedCore): () => void {
    const { unreached } = this;
    const handleOf = (name: string): Signal | null =>
      core.has(name) ? simulator.signal(core.pathOf(name)) : null;
    const strobes = new Map([...unreached].map((goal) => [goal, handleOf(goal.signal)]));
    const probes = [...unreached].flatMap(({ values = {} }) => Object.values(values));
    const handles = new Map(probes.map((probe) => [probe, handleOf(inCore(probe))]));
    const rst = simulator.signal('rst');
    const passes = (goal: Goal, lane: number): boolean => {
      const read = (probe: Probe): number => {
        const bits = handles.get(probe)?.get(lane);
        if (bits === undefined) return NaN;
        const value = probe.shape.decode(BigInt(bits));
        return typeof value === 'number' ? value : bits;
      };
      const values = Object.entries(goal.values ?? {}).map(([name, probe]) => [name, read(probe)] as const);
      const board = (): number[] =>
        core.has(BOARD) ? fieldsOf(simulator.peek(core.pathOf(BOARD), lane), 4, 64) : [];
      return goal.test?.(Object.fromEntries(values), board) ?? true;
    };
    const happens = (goal: Goal, strobe: Signal): boolean => {
      for (let group = 0; group * GROUP_LANES < simulator.lanes; group++) {
        for (let high = strobe.getLanes(group) & ~rst.getLanes(group); high !== 0; high &= high - 1) {
          if (passes(goal, group * GROUP_LANES + lowestBit(high))) return true;
        }
      }
      return false;
    };
    return () => {
      for (const goal of unreached) {
        const strobe = strobes.get(goal);
        if (strobe && happens(goal, strobe)) unreached.delete(goal);
      }
    };
  }
}
