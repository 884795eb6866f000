/** The side that has a device. It answers each roll call with the room that it has, and does what it is given. */
import { ToolError } from '../../../platform/errors.ts';
import { CoreFault } from '../../device/coreFault.ts';
import type { Device } from '../../device/device.ts';
import { every } from '../../engine/clock.ts';
import type { Table } from '../../engine/search/table.ts';
import { RemoteSearch, type Searcher } from '../../engine/sharing/searcher.ts';
import { BEAT_MS, type BusSetup } from './bus.ts';
import { packEntries, unpackEntries } from './entries.ts';
import { Mailbox } from './mailbox.ts';
import {
  type Build,
  buildProblem,
  clipped,
  type DeviceKind,
  MAX_ROOM,
  type Order,
  SUBJECTS,
  type ToCoordinator,
  type ToWorker,
  toWorkerSchema,
  versionProblem,
  type WorkKind,
} from './messages.ts';

/** Longer than a coordinator waits for a server, so that no work is thrown away while one restarts. */
const ABANDONED_BEATS = 25;

export interface Service {
  readonly name: string;
  readonly kind: DeviceKind;
  readonly device: Device;
  /** The digest of its design's own code, if it has any. */
  readonly software?: string;
  readonly searcher: Searcher;
  /** The searcher's. What its journal holds goes to the other workers. */
  readonly table: Table;
  /** How many of the device's jobs to hold at once. */
  readonly jobs: number;
}

/** What a worker keeps for one coordinator. */
interface Client {
  readonly id: string;
  readonly tasks: Map<number, RemoteSearch>;
  silentBeats: number;
}

function cancel({ tasks }: Client, id: number): void {
  const task = tasks.get(id);
  tasks.delete(id);
  task?.abort();
}

export class Worker {
  /** Resolves when it has left: with its device's failure, if that was why. */
  readonly left: Promise<ToolError | undefined>;
  private readonly mailbox: Mailbox<ToWorker, ToCoordinator>;
  private readonly clients = new Map<string, Client>();
  private readonly stopBeating: () => void;
  private onLeft?: (failure?: ToolError) => void;

  constructor(
    surroundings: BusSetup,
    private readonly service: Service,
  ) {
    this.left = new Promise((resolve) => (this.onLeft = resolve));
    this.mailbox = new Mailbox(surroundings, {
      schema: toWorkerSchema,
      receive: (from, message) => this.receive(from, message),
      otherVersion: ({ from, type, version }) =>
        type === 'call' && this.refuse(from, versionProblem(version)),
    });
    this.mailbox.listen(SUBJECTS.worker(this.mailbox.id));
    this.mailbox.listen(SUBJECTS.allWorkers);
    this.stopBeating = every(surroundings.clock, BEAT_MS, () => this.beat());
  }

  /** Says goodbye, so that its tasks go to others at once. */
  leave(failure?: ToolError): void {
    this.stopBeating();
    for (const client of this.clients.values()) {
      this.send(client.id, { type: 'goodbye', failure: failure && clipped(failure.message) });
      this.forget(client);
    }
    this.mailbox.close();
    this.onLeft?.(failure);
  }

  private send(to: string, message: ToCoordinator): void {
    this.mailbox.send(SUBJECTS.coordinator(to), message);
  }

  private beat(): void {
    for (const client of this.clients.values()) {
      if (++client.silentBeats >= ABANDONED_BEATS) this.forget(client);
    }
  }

  private forget(client: Client): void {
    this.clients.delete(client.id);
    for (const id of client.tasks.keys()) cancel(client, id);
  }

  private receive(from: string, message: ToWorker): void {
    if (message.type === 'call') return this.answerCall(from, message);
    const client = this.clients.get(from);
    if (!client) return;
    if (message.type === 'cancel') cancel(client, message.id);
    else if (message.type === 'instruction') client.tasks.get(message.id)?.instruct(message.instruction);
    else if (message.type === 'entries')
      for (const batch of message.batches) this.service.table.merge(unpackEntries(batch));
    else if (message.type === 'check') this.check(client, message.ids);
    else if (message.type === 'goodbye') this.forget(client);
    else this.take(client, message);
  }

  private answerCall(from: string, build: Build): void {
    const problem = buildProblem(build, this.service.device.hello);
    if (problem) return this.refuse(from, problem);
    const client = this.clients.get(from) ?? { id: from, tasks: new Map(), silentBeats: 0 };
    client.silentBeats = 0;
    this.clients.set(from, client);
    this.offer(from);
  }

  /** It still gets an offer, from which it can tell its own user why. */
  private refuse(from: string, problem: string): void {
    this.mailbox.warnOnce(`Coordinator ${from} is refused: ${problem}.`);
    this.offer(from);
  }

  /** The coordinators that have work here share the room; one that is idle takes none from the others. */
  private offer(to: string): void {
    const {
      name,
      kind: device,
      device: { hello },
      software,
      jobs,
      searcher,
    } = this.service;
    const rivals = [...this.clients.values()].filter(({ id, tasks }) => id !== to && tasks.size > 0).length;
    const share = (kind: WorkKind, whole: number): number =>
      Math.max(1, Math.ceil(Math.min(whole, MAX_ROOM[kind]) / (rivals + 1)));
    const room = { job: share('job', jobs), subtree: share('subtree', searcher.capacity) };
    this.send(to, {
      type: 'offer',
      protocol: hello.protocol,
      hash: hello.hash,
      program: hello.program,
      software,
      name,
      device,
      room,
    });
  }

  /** Brings what it holds into line with what the coordinator believes it holds. */
  private check(client: Client, ids: readonly number[]): void {
    const wanted = new Set(ids);
    for (const id of client.tasks.keys()) if (!wanted.has(id)) cancel(client, id);
    const missing = ids.filter((id) => !client.tasks.has(id));
    if (missing.length > 0) this.send(client.id, { type: 'missing', ids: missing });
  }

  private take(client: Client, order: Order): void {
    if (client.tasks.has(order.id)) return;
    if (client.tasks.size >= MAX_ROOM.job + MAX_ROOM.subtree)
      return this.mailbox.warnOnce(`Dropped tasks that coordinator ${client.id} has no credit for.`);
    const task = new RemoteSearch();
    client.tasks.set(order.id, task);
    const tell = (message: ToCoordinator): void => {
      if (client.tasks.get(order.id) !== task) return;
      if (message.type !== 'report') client.tasks.delete(order.id);
      if (order.type === 'subtree' && (message.type !== 'report' || message.report.occasion !== 'change'))
        this.sendEntries(client);
      this.send(client.id, message);
    };
    void this.perform(order, task, tell).then(tell);
  }

  /** They go ahead of a loan or a result, so that whoever gets that has them too. */
  private sendEntries({ id }: Client): void {
    const entries = this.service.table.journal?.take();
    if (entries?.length) this.send(id, { type: 'entries', batches: [packEntries(entries)] });
  }

  private async perform(
    order: Order,
    task: RemoteSearch,
    tell: (message: ToCoordinator) => void,
  ): Promise<ToCoordinator> {
    const [{ device, searcher, table }, { id }] = [this.service, order];
    if (order.type === 'subtree') table.journal?.keepFrom(order.entryDepth);
    try {
      const result = await (order.type === 'job'
        ? device.run(order.job, { ...order.limits, signal: task.signal })
        : task.search(searcher, order.subtree, (report) => tell({ type: 'report', id, report })));
      return { type: 'result', id, result };
    } catch (error) {
      // A core's fault on a job is an answer, which `cosim` reports; the device goes on.
      const symptom = order.type === 'job' && error instanceof CoreFault ? error.symptom : undefined;
      if (error instanceof ToolError && !symptom) this.leave(error);
      const reason = clipped(error instanceof Error ? error.message : String(error));
      return { type: 'fault', id, reason, symptom };
    }
  }
}
