import { hostname } from 'node:os';
import { type Connection, openConnection } from '../../../host/cluster/nats/connection.ts';
import { type Service, Worker } from '../../../host/cluster/nats/worker.ts';
import { openThreadSearchers } from '../../../host/cluster/threads.ts';
import { softwareDigest } from '../../../host/device/designFile.ts';
import { isSerial } from '../../../host/device/openDevice.ts';
import { REAL_CLOCK } from '../../../host/engine/clock.ts';
import { Journal } from '../../../host/engine/search/journal.ts';
import { DEFAULT_TABLE_MEGABYTES, Table } from '../../../host/engine/search/table.ts';
import { searcherOn } from '../../../host/engine/sharing/localSearcher.ts';
import { DEFAULT_PRESET } from '../../../machine/design/presets.ts';
import { addShutdownHook } from '../../../platform/shutdownHooks.ts';
import type { DeviceOptions, Outcome } from '../command.ts';
import { type NatsFlags, natsSettings } from '../natsFlags.ts';
import { printJson } from '../output/json.ts';
import type { Terminal } from '../output/terminal.ts';
import { describeSetting, type Session, withSession } from '../session.ts';

export interface WorkerOptions extends DeviceOptions, NatsFlags {
  readonly nats: string;
}

/** The model would take many more, and leave the other workers idle at the end of a run. */
const MODEL_JOBS_PER_THREAD = 4;

async function openService(options: WorkerOptions, { design, device, setting }: Session): Promise<Service> {
  const { threads } = setting;
  const kind = isSerial(options.device) ? 'serial' : options.device;
  const software = await softwareDigest(design, options.design ?? DEFAULT_PRESET);
  const table = Table.ofMegabytes(DEFAULT_TABLE_MEGABYTES, new Journal());
  const searcher =
    kind === 'model' && threads > 1
      ? await openThreadSearchers(options.design ?? DEFAULT_PRESET, threads, table)
      : searcherOn(device, design, table);
  const jobs = kind === 'model' ? threads * MODEL_JOBS_PER_THREAD : device.capacity;
  return { name: `${hostname()}:${process.pid}`, kind, device, software, searcher, table, jobs };
}

async function serve(
  options: WorkerOptions,
  session: Session,
  bus: Connection,
  terminal: Terminal,
): Promise<Outcome> {
  const service = await openService(options, session);
  const worker = new Worker({ bus, clock: REAL_CLOCK, onWarning: (text) => terminal.warn(text) }, service);
  const removeHook = addShutdownHook(() => {
    worker.leave();
    return bus.close();
  });
  try {
    const [{ design, setting }, { name }, server] = [session, service, bus.place];
    if (options.json) await printJson(terminal, { ...setting, hash: design.hash, name, server });
    else terminal.print(`Worker ${name} serves ${describeSetting(setting)} at ${server} until Ctrl-C.`);
    const failure = await Promise.race([worker.left, bus.failed]);
    if (failure) throw failure;
    return 'passed';
  } finally {
    worker.leave();
    removeHook();
    await service.searcher.close();
  }
}

export async function run(options: WorkerOptions, terminal: Terminal): Promise<Outcome> {
  // A wrong URL or password should not have to wait for a simulator to be built.
  const settings = { url: options.nats, ...natsSettings(options) };
  const bus = await openConnection(settings, (text) => terminal.warn(text));
  const local = { ...options, threads: options.threads ?? 1 };
  return withSession(local, { jobs: 1 }, terminal, (session) =>
    serve(options, session, bus, terminal),
  ).finally(() => bus.close());
}
