/** The workers on a NATS server, as one device and one searcher. */
import { type Design, helloOf } from '../../../machine/design/design.ts';
import { ToolError } from '../../../platform/errors.ts';
import { addShutdownHook } from '../../../platform/shutdownHooks.ts';
import type { Device } from '../../device/device.ts';
import { REAL_CLOCK } from '../../engine/clock.ts';
import type { Table } from '../../engine/search/table.ts';
import type { Searcher } from '../../engine/sharing/searcher.ts';
import { ClusterDevice } from './clusterDevice.ts';
import { ClusterSearcher } from './clusterSearcher.ts';
import { openConnection } from './connection.ts';
import { Coordinator } from './coordinator.ts';
import { checkChoice } from './deviceChoice.ts';
import { unpackEntries } from './entries.ts';
import type { WorkerSummary } from './roster.ts';
import { ANY_DEVICE, type NatsSettings } from './settings.ts';

/** For the server and a first worker together; but the workers always get the shorter time. */
const OPENING_MS = { whole: 2000, least: 1000 };

export interface ClusterOptions extends NatsSettings {
  readonly design: Design;
  /** From `softwareDigest`. */
  readonly software?: string;
  /** Only workers with this device are used: model, sim, verilator, icarus, serial, hardware, or by default any. */
  readonly device?: string;
  /** It gets the entries that the workers pass to each other. */
  readonly table?: Table;
  readonly onWarning?: (message: string) => void;
}

/** After 4 s with no worker, work is rejected with a `ToolError`. It is taken again as soon as one is back. */
export interface Cluster {
  readonly device: Device;
  readonly searcher: Searcher;
  /** Those present, and those that answered something before they left. */
  workers(): WorkerSummary[];
  close(): Promise<void>;
}

/** @throws InputError for bad settings, and ToolError if there is no server or no fitting worker. */
export async function openCluster(options: ClusterOptions): Promise<Cluster> {
  const { design, software, table, device = ANY_DEVICE, onWarning = () => undefined } = options;
  checkChoice(device);
  const [hello, startedAt] = [helloOf(design), performance.now()];
  const bus = await openConnection(options, onWarning);
  const coordinator = new Coordinator(
    { bus, clock: REAL_CLOCK, onWarning },
    { ...hello, software },
    device,
    (batch) => table?.merge(unpackEntries(batch)),
  );
  void bus.failed.then((error) => coordinator.close(error));
  const removeHook = addShutdownHook(() => {
    coordinator.leave();
    return bus.close();
  });
  const close = (): Promise<void> => {
    removeHook();
    coordinator.close(new ToolError('The cluster was closed.'));
    return bus.close();
  };
  try {
    await coordinator.gather(Math.max(OPENING_MS.least, OPENING_MS.whole - (performance.now() - startedAt)));
  } catch (error) {
    await close();
    throw error;
  }
  return {
    device: new ClusterDevice(coordinator, hello),
    searcher: new ClusterSearcher(coordinator, close),
    workers: () => coordinator.roster.workers(),
    close,
  };
}
