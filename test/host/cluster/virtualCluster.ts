/** A cluster in virtual time: the real coordinator and workers, each worker with a host search and a board. */
import { helloOf, type Design } from '../../../src/machine/design/design.ts';
import { ToolError } from '../../../src/platform/errors.ts';
import type { Surroundings } from '../../../src/host/cluster/nats/bus.ts';
import { ClusterSearcher } from '../../../src/host/cluster/nats/clusterSearcher.ts';
import { Coordinator } from '../../../src/host/cluster/nats/coordinator.ts';
import { ANY_DEVICE } from '../../../src/host/cluster/nats/settings.ts';
import { Worker } from '../../../src/host/cluster/nats/worker.ts';
import type { Clock } from '../../../src/host/engine/clock.ts';
import type { Engine } from '../../../src/host/engine/engine.ts';
import { NETWORK_GRAIN, SearcherFrontier } from '../../../src/host/engine/frontiers/searcherFrontier.ts';
import { HostEngine, type Rig } from '../../../src/host/engine/hostEngine.ts';
import { searcherOn } from '../../../src/host/engine/localSearcher.ts';
import { type Costs, VirtualBoards } from '../../../src/host/lab/scaling/virtualBoards.ts';

export interface NetworkCosts {
  /** From one process through the server to another. */
  readonly oneWayMs: number;
  /** A process's time for a subtree that it sends or receives, which no other subtree can use. */
  readonly hostMsPerMessage: number;
}

type Receiver = (bytes: Uint8Array) => void;

class VirtualServer {
  private readonly subscribers = new Map<string, Receiver[]>();

  constructor(
    private readonly clock: Clock,
    private readonly costs: NetworkCosts,
  ) {}

  connect(): Surroundings {
    const { clock, costs, subscribers } = this;
    let freeAt = 0;
    const publish = (subject: string, text: string): void => {
      freeAt =
        Math.max(freeAt, clock.now()) + (/"(subtree|result)",/.test(text) ? costs.hostMsPerMessage : 0);
      for (const receive of subscribers.get(subject) ?? [])
        clock.after(freeAt + costs.oneWayMs - clock.now(), () => receive(Buffer.from(text)));
    };
    const subscribe = (subject: string, receive: Receiver): void =>
      void subscribers.set(subject, [...(subscribers.get(subject) ?? []), receive]);
    return {
      bus: { place: 'a virtual server', isUp: true, publish, subscribe },
      clock: { every: (ms, tick) => every(clock, ms, tick) },
      onWarning: (message) => {
        throw new Error(message);
      },
    };
  }
}

function every(clock: Clock, ms: number, tick: () => void): () => void {
  const again = (): void => {
    stop = clock.after(ms, again);
    tick();
  };
  let stop = clock.after(ms, again);
  return () => stop();
}

export function clusterEngine(
  design: Design,
  count: number,
  costs: Costs & NetworkCosts,
  clock: Clock,
): Engine {
  const openRig = async (): Promise<Rig> => {
    const server = new VirtualServer(clock, costs);
    for (let index = 0; index < count; index++) {
      const device = new VirtualBoards(design, 1, costs, clock);
      const searcher = searcherOn(device, design, undefined, clock);
      new Worker(server.connect(), { name: `worker ${index}`, kind: 'serial', device, searcher, jobs: 1 });
    }
    const coordinator = new Coordinator(server.connect(), helloOf(design), ANY_DEVICE);
    await coordinator.gather(1000);
    const close = (): Promise<void> =>
      Promise.resolve(coordinator.close(new ToolError('The cluster was closed.')));
    return {
      design,
      frontier: new SearcherFrontier(new ClusterSearcher(coordinator, close), NETWORK_GRAIN),
      countsCycles: true,
      close,
    };
  };
  return new HostEngine({ design: design.parameters.name, device: 'virtual', threads: 1 }, openRig, clock);
}
