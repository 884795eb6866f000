/** Where a search's cycles go, counted in the simulated Verilog by the wires of its controller's states and exits. */
import { GROUP_LANES } from '../../../compiler/simulator/signal.ts';
import type { Simulator } from '../../../compiler/simulator/simulator.ts';
import { programFromVerilog } from '../../../compiler/toolchain/loadProgram.ts';
import { countBits } from '../../../machine/chess/bitboard.ts';
import type { PositionRecord } from '../../../machine/chess/records.ts';
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import { InputError, ToolError } from '../../../platform/errors.ts';
import { benchSettings } from '../../device/bench/bench.ts';
import { linkBenches } from '../../device/bench/benchLinks.ts';
import { startSimBench } from '../../device/bench/simBench.ts';
import { openLinkDevice } from '../../device/link/linkDevice.ts';
import { rtlOf } from '../../device/rtl.ts';
import { loadSourceMap } from '../../verify/probes/loadSourceMap.ts';
import { inCore, type Point, ProbedCore } from '../../verify/probes/probedCore.ts';
import { sum } from '../match/statistics.ts';

export interface Share {
  readonly name: string;
  readonly cycles: number;
}

/** A state's cycles, and how many of them ended in each of its exits. */
export interface StateShare extends Share {
  readonly exits: readonly Share[];
}

export interface CycleProfile {
  readonly nodes: number;
  readonly movesMade: number;
  readonly cycles: number;
  readonly cyclesPerNode: number;
  readonly worst: { readonly record: PositionRecord; readonly cyclesPerNode: number };
  /** The costliest first. Those that never came are left out. */
  readonly states: readonly StateShare[];
}

/** Fewer searches than this leave most of 128 lanes idle. */
const MANY_SEARCHES = 16;

/** Gives what adds, in each cycle, the busy lanes in which each signal is high. */
function counter(simulator: Simulator, core: ProbedCore, counts: Map<Point, number>): () => void {
  const busy = simulator.signal(core.pathOf(inCore(CONTROL.busy)));
  const wires = [...counts.keys()].map((point) => ({
    point,
    wire: simulator.signal(core.pathOf(point.signal)),
  }));
  return () => {
    for (let group = 0; group * GROUP_LANES < simulator.lanes; group++) {
      const searching = busy.getLanes(group);
      if (searching === 0) continue;
      for (const { point, wire } of wires)
        counts.set(point, (counts.get(point) ?? 0) + countBits(wire.getLanes(group) & searching));
    }
  };
}

function sharesOf(points: readonly Point[], counts: ReadonlyMap<Point, number>): Share[] {
  return points
    .map((point) => ({ name: point.name, cycles: counts.get(point) ?? 0 }))
    .filter(({ cycles }) => cycles > 0)
    .sort((a, b) => b.cycles - a.cycles);
}

/** There must be at least one record. */
export async function profileCycles(
  design: Design,
  records: readonly PositionRecord[],
  depth: number,
): Promise<CycleProfile> {
  const rtl = rtlOf(design);
  const first = await ProbedCore.find(rtl, loadSourceMap(design, null));
  if (first === null)
    throw new ToolError(`The Verilog of ${design.parameters.name} has no probes to profile.`);
  const machines = first.machines.filter(({ path }) => path.startsWith(`${inCore(CONTROL)}.`));
  const [states, exits] = [
    machines.flatMap(({ states }) => states),
    machines.flatMap(({ transitions }) => transitions),
  ];
  const counts = new Map([...states, ...exits].map((point) => [point, 0]));

  const cores = first.eachCore();
  const signals = [inCore(CONTROL.busy), ...[...counts.keys()].map(({ signal }) => signal)];
  const program = await programFromVerilog(rtl, {
    lanes: records.length >= MANY_SEARCHES ? 128 : 1,
    observe: cores.flatMap((core) => signals.map((signal) => core.pathOf(signal))),
  });
  const bench = await startSimBench(program, benchSettings(1, 0, 1)[0], (simulator) => {
    const counters = cores.map((core) => counter(simulator, core, counts));
    return () => counters.forEach((count) => count());
  });
  const device = await openLinkDevice('sim', linkBenches([bench]), helloOf(design), design.microcode);
  const searches = await Promise.all(
    records.map(async (record) => {
      const { nodes, movesMade, cycles } = await device.run({
        kind: 'search',
        position: record.position,
        depth,
      });
      return {
        record,
        nodes,
        movesMade: movesMade ?? 0,
        cycles: cycles ?? 0,
        cyclesPerNode: (cycles ?? 0) / nodes,
      };
    }),
  ).finally(() => device.close());

  if (searches.some(({ cycles }) => Number.isNaN(cycles)))
    throw new InputError(
      "The core's count of cycles overflowed. Raise search.counterBits, or lower --depth.",
    );
  const total = (key: 'nodes' | 'movesMade' | 'cycles'): number => sum(searches.map((search) => search[key]));
  const { record, cyclesPerNode } = searches.reduce((a, b) => (b.cyclesPerNode > a.cyclesPerNode ? b : a));
  const taken = sharesOf(exits, counts);
  return {
    nodes: total('nodes'),
    movesMade: total('movesMade'),
    cycles: total('cycles'),
    cyclesPerNode: total('cycles') / total('nodes'),
    worst: { record, cyclesPerNode },
    states: sharesOf(states, counts).map((state) => ({
      ...state,
      exits: taken.flatMap(({ name, cycles }) =>
        name.startsWith(`${state.name} -> `) ? [{ name: name.slice(state.name.length + 1), cycles }] : [],
      ),
    })),
  };
}
