/** Our speed beside a peer's. The two take turns, so that a machine whose speed drifts treats them alike. */
import type { Position } from '../../../machine/chess/position.ts';
import { ToolError } from '../../../platform/errors.ts';
import { runProgram } from '../../../platform/processes.ts';
import { counted } from '../../../platform/wording/numbers.ts';
import type { Device } from '../../device/device.ts';
import { openDevice, type DeviceOptions } from '../../device/openDevice.ts';
import { sum } from '../match/statistics.ts';
import { parseCommand } from '../players/commandLine.ts';

/** Each a second, on one thread. The peer's is null if it is not installed. */
export interface Race {
  readonly ours: number;
  readonly peer: number | null;
  readonly ratio: number | null;
}

export interface Suite {
  readonly positions: readonly Position[];
  readonly depth: number;
}

interface Lap {
  readonly work: number;
  readonly seconds: number;
}

type Runner = (turn: number) => Promise<Lap>;

const TURNS = 3;
/** The model goes through its suite again and again for so long in each turn. */
const MODEL_SECONDS = 2;

async function race(ours: Runner, peer: Runner | null): Promise<Race> {
  const [ourLaps, peerLaps]: Lap[][] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    ourLaps.push(await ours(turn));
    if (peer) peerLaps.push(await peer(turn));
  }
  const [speed, peerSpeed] = [ourLaps, peerLaps].map(
    (laps) => sum(laps.map(({ work }) => work)) / sum(laps.map(({ seconds }) => seconds)),
  );
  return peer
    ? { ours: speed, peer: peerSpeed, ratio: speed / peerSpeed }
    : { ours: speed, peer: null, ratio: null };
}

/** Only the searches' own cycles count, so idle lanes and the link earn nothing. */
async function lap(device: Device, { positions, depth }: Suite, unit: 'nodes' | 'cycles'): Promise<Lap> {
  const startedAt = performance.now();
  const results = await Promise.all(
    positions.map((position) => device.run({ kind: 'search', position, depth })),
  );
  return {
    work: sum(results.map((result) => result[unit] ?? 0)),
    seconds: (performance.now() - startedAt) / 1000,
  };
}

async function using<Result>(
  options: DeviceOptions,
  use: (device: Device) => Promise<Result>,
): Promise<Result> {
  const device = await openDevice({ ...options, threads: 1 });
  return use(device).finally(() => device.close());
}

/**
 * Cycles a second of the built-in simulator and of Verilator. Each turn takes a third of the suite. The simulator
 * first runs one untimed, since Node optimises WebAssembly only once it has run for a while.
 */
export function raceSimulators(
  options: Pick<DeviceOptions, 'design' | 'onProgress'>,
  lanes: 1 | 128,
  suite: Suite,
  hasVerilator: boolean,
): Promise<Race> {
  const runner =
    (device: Device): Runner =>
    (turn) =>
      lap(
        device,
        { ...suite, positions: suite.positions.filter((_, index) => index % TURNS === turn) },
        'cycles',
      );
  return using({ ...options, device: 'sim', lanes }, async (sim) => {
    await runner(sim)(0);
    const against = (peer: Runner | null): Promise<Race> => {
      options.onProgress?.(`Timing ${counted(lanes, 'lane')}`);
      return race(runner(sim), peer);
    };
    return hasVerilator
      ? using({ ...options, device: 'verilator' }, (verilator) => against(runner(verilator)))
      : against(null);
  });
}

async function stockfishBench(command: string): Promise<Lap> {
  const [program, ...args] = parseCommand(command);
  const { stdout, stderr } = await runProgram(program, [...args, 'bench']);
  const [work, ms] = [/Nodes searched\s*: (\d+)/, /Total time \(ms\)\s*: (\d+)/].map((pattern) =>
    Number(pattern.exec(stdout + stderr)?.[1]),
  );
  if (!(work > 0 && ms > 0))
    throw new ToolError(`"${command} bench" printed no nodes and time, as Stockfish does.`);
  return { work, seconds: ms / 1000 };
}

/** Nodes a second of the model and of Stockfish's `bench`. The model first runs untimed, while V8 compiles it. */
export function raceModel(design: string, suite: Suite, stockfish: string | null): Promise<Race> {
  return using({ device: 'model', design }, async (model) => {
    const repeated = async (): Promise<Lap> => {
      const total = { work: 0, seconds: 0 };
      while (total.seconds < MODEL_SECONDS) {
        const { work, seconds } = await lap(model, suite, 'nodes');
        total.work += work;
        total.seconds += seconds;
      }
      return total;
    };
    await repeated();
    return race(repeated, stockfish === null ? null : () => stockfishBench(stockfish));
  });
}
