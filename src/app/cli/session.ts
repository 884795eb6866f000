/** A command's time with its device: choosing lanes and threads, the build, the clock, and closing. */
import { availableParallelism } from 'node:os';
import type { CoreFault } from '../../host/device/coreFault.ts';
import { loadDesign } from '../../host/device/designFile.ts';
import type { Device } from '../../host/device/device.ts';
import { isSerial, openDevice } from '../../host/device/openDevice.ts';
import type { Rtl } from '../../host/device/rtl.ts';
import { checkServes } from '../../host/device/serving.ts';
import { START_POSITION } from '../../machine/chess/fen.ts';
import { type Design, helloOf } from '../../machine/design/design.ts';
import { DEFAULT_PRESET } from '../../machine/design/presets.ts';
import type { Capability } from '../../machine/protocol/codes.ts';
import { InputError } from '../../platform/errors.ts';
import { counted } from '../../platform/wording/numbers.ts';
import type { DeviceOptions, Outcome } from './command.ts';
import type { Terminal } from './output/terminal.ts';

/** A step of 128 lanes costs a few steps of one, and a batch lasts as long as its largest job. */
const JOBS_PER_THREAD_FOR_LANES = 8;
/** Each thread holds a simulator, so more than this must be asked for. */
const MAX_DEFAULT_THREADS = 16;

export interface Work {
  /** About how many jobs can run side by side; null for a stream of unknown length. */
  readonly jobs: number | null;
  /** Of its searches or perfts, if it has any. */
  readonly depth?: number;
  /** A design that does not serve it is refused before anything is built. */
  readonly needs?: Capability;
  readonly rtl?: Rtl;
  readonly backPressure?: number;
  readonly seed?: number;
}

/** What every report says of where it ran. */
export interface Setting {
  readonly design: string;
  readonly device: string;
  readonly lanes: 1 | 128;
  readonly threads: number;
}

export interface Timing {
  readonly elapsedCycles: number | null;
  readonly seconds: number;
}

export interface Session {
  readonly design: Design;
  readonly device: Device;
  /** The device itself, if that is the model. */
  readonly model: Device;
  readonly setting: Setting;
  /** Since the device was ready. */
  timing(): Timing;
}

export function chooseSetting(options: DeviceOptions, design: Design, { jobs }: Work): Setting {
  // A simulated chip takes a job for each of its cores.
  const cores = options.device === 'model' ? 1 : helloOf(design).cores;
  const many = Math.ceil((jobs ?? Infinity) / cores);
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
  const lanesPay = options.device === 'sim' && many >= JOBS_PER_THREAD_FOR_LANES * threads;
  const lanes = options.lanes === '128' || (options.lanes === undefined && lanesPay) ? 128 : 1;
  const useful = isSerial(options.device) ? 1 : Math.min(threads, Math.ceil(many / lanes));
  return {
    design: design.parameters.name,
    device: options.device,
    lanes,
    threads: options.threads ?? useful,
  };
}

/** `brutus on sim (128 lanes, 2 threads)` */
export function describeSetting({ design, device, lanes, threads }: Setting): string {
  if (isSerial(device)) return `${design} on ${device}`;
  const parallel = [...(device === 'sim' ? [counted(lanes, 'lane')] : []), counted(threads, 'thread')];
  return `${design} on ${device} (${parallel.join(', ')})`;
}

export function checkDepth(design: Design, depth: number): void {
  const { maxDepth } = helloOf(design);
  if (depth <= maxDepth) return;
  throw new InputError(
    `--depth ${depth} is too deep: the stack of ${design.parameters.name} allows ${maxDepth}.`,
  );
}

/** The model starts a thread with its first job, which should not count as time spent on the work. */
async function warmUp(model: Device, threads: number): Promise<void> {
  await Promise.all(
    Array.from({ length: threads }, () => model.run({ kind: 'perft', position: START_POSITION, depth: 0 })),
  );
}

export function startClock(device: Device): () => Timing {
  const [startedAt, firstCycle] = [performance.now(), device.elapsedCycles()];
  return () => {
    const cycle = device.elapsedCycles();
    const seconds = Math.round((performance.now() - startedAt) * 1000) / 1e6;
    return { elapsedCycles: cycle === null || firstCycle === null ? null : cycle - firstCycle, seconds };
  };
}

export function warnOfLinkFault(terminal: Terminal): (fault: CoreFault) => void {
  return ({ message }) => terminal.warn(`A fault on the serial line; trying again. ${message}`);
}

export async function withSession(
  options: DeviceOptions,
  work: Work,
  terminal: Terminal,
  use: (session: Session) => Promise<Outcome>,
): Promise<Outcome> {
  const source = options.design ?? DEFAULT_PRESET;
  const design = await loadDesign(source);
  if (work.needs) checkServes(design, work.needs);
  checkDepth(design, work.depth ?? 0);
  const setting = chooseSetting(options, design, work);
  const { lanes, threads } = setting;
  const { rtl, backPressure, seed } = work;
  const onProgress = (message: string): void => terminal.progress.step(message);
  const device = await openDevice({
    device: options.device,
    design: source,
    rtl,
    backPressure,
    seed,
    lanes,
    threads,
    baud: options.baud,
    onProgress,
    onLinkFault: warnOfLinkFault(terminal),
  });
  let model = device;
  try {
    if (options.device !== 'model')
      model = await openDevice({ device: 'model', design: source, threads: modelThreads(threads) });
    else if (work.depth !== undefined) await warmUp(model, threads);
    terminal.progress.stop();
    return await use({ design, device, model, setting, timing: startClock(device) });
  } finally {
    terminal.progress.stop();
    await Promise.all([device.close(), model.close()]);
  }
}

/** Beside a simulation the model has little to do. */
function modelThreads(threads: number): number {
  return Math.ceil(threads / 2);
}
