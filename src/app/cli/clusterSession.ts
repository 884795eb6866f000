/** A session whose device, if `--nats` is given, is the workers on that server. */
import { availableParallelism } from 'node:os';
import { HARDWARE } from '../../host/cluster/nats/deviceChoice.ts';
import { devicesOf } from '../../host/cluster/nats/naming.ts';
import type { WorkerSummary } from '../../host/cluster/nats/roster.ts';
import { ANY_DEVICE, type NatsSettings } from '../../host/cluster/nats/settings.ts';
import { loadDesign, softwareDigest } from '../../host/device/designFile.ts';
import { DEFAULT_PRESET } from '../../machine/design/presets.ts';
import { InputError } from '../../platform/errors.ts';
import { counted } from '../../platform/wording/numbers.ts';
import type { DeviceOptions, Outcome } from './command.ts';
import { type NatsFlags, natsSettings } from './natsFlags.ts';
import type { Terminal } from './output/terminal.ts';
import { describeSetting, type Session, type Setting, withSession, type Work } from './session.ts';

/** The model that checks the workers runs here, and is far quicker than any of their simulators. */
const MAX_MODEL_THREADS = 4;

/** On a cluster, `lanes` and `threads` are those of the model here, and the rest follows the workers. */
export interface RunSetting extends Setting {
  readonly workers?: readonly WorkerSummary[];
}

export interface RunSession extends Session {
  readonly setting: RunSetting;
}

interface ClusterWork extends Work {
  /** Leaves out the workers that run the model, unless `--device` asks for them. */
  readonly needsHardware?: boolean;
}

type Use = (session: RunSession) => Promise<Outcome>;

/** `brutus on sim+verilator (3 workers)` */
export function describeRun(setting: RunSetting): string {
  const { design, device, workers } = setting;
  return workers ? `${design} on ${device} (${counted(workers.length, 'worker')})` : describeSetting(setting);
}

export function printWorkers(terminal: Terminal, { workers = [] }: RunSetting): void {
  for (const { name, device, answers } of workers)
    terminal.print(`Worker ${name} did ${counted(answers, 'job')} on ${device}.`);
}

function liveSetting(local: Setting, workers: () => WorkerSummary[]): RunSetting {
  return {
    ...local,
    get device() {
      return devicesOf(workers());
    },
    get workers() {
      return workers();
    },
  };
}

async function withCluster(
  options: DeviceOptions,
  nats: NatsSettings,
  { depth, needsHardware }: ClusterWork,
  terminal: Terminal,
  use: Use,
): Promise<Outcome> {
  const stray = (['lanes', 'baud'] as const).find((flag) => options[flag] !== undefined);
  if (stray) throw new InputError(`With --nats, --${stray} is for the workers to take.`);
  const asked: string = options.device;
  const device = asked === ANY_DEVICE && needsHardware ? HARDWARE : asked;
  const { openCluster } = await import('../../host/cluster/nats/cluster.ts');
  const design = await loadDesign(options.design ?? DEFAULT_PRESET);
  terminal.progress.step('Calling the workers');
  const software = await softwareDigest(design, options.design ?? DEFAULT_PRESET);
  const cluster = await openCluster({
    ...nats,
    design,
    software,
    device,
    onWarning: (text) => terminal.warn(text),
  });
  const threads = options.threads ?? Math.min(Math.ceil(availableParallelism() / 2), MAX_MODEL_THREADS);
  const onModel = { device: 'model', design: options.design, threads } as const;
  return withSession(onModel, { jobs: null, depth }, terminal, (local) =>
    use({ ...local, device: cluster.device, setting: liveSetting(local.setting, () => cluster.workers()) }),
  ).finally(() => cluster.close());
}

export function withSessionOrCluster(
  options: DeviceOptions & NatsFlags,
  work: ClusterWork,
  terminal: Terminal,
  use: Use,
): Promise<Outcome> {
  const nats = natsSettings(options);
  return nats ? withCluster(options, nats, work, terminal, use) : withSession(options, work, terminal, use);
}
