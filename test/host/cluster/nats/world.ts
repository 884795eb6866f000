/** A server, processes and devices in virtual time, round the real coordinator and worker. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BusSetup } from '../../../../src/host/cluster/nats/bus.ts';
import { ClusterDevice } from '../../../../src/host/cluster/nats/clusterDevice.ts';
import { ClusterSearcher } from '../../../../src/host/cluster/nats/clusterSearcher.ts';
import { Coordinator } from '../../../../src/host/cluster/nats/coordinator.ts';
import type { DeviceKind } from '../../../../src/host/cluster/nats/messages.ts';
import { Worker } from '../../../../src/host/cluster/nats/worker.ts';
import type { Device } from '../../../../src/host/device/device.ts';
import { Journal } from '../../../../src/host/engine/search/journal.ts';
import { Table } from '../../../../src/host/engine/search/table.ts';
import { searcherOn } from '../../../../src/host/engine/sharing/localSearcher.ts';
import type { Searcher } from '../../../../src/host/engine/sharing/searcher.ts';
import { inlineModel } from '../../../../src/host/verify/inlineModel.ts';
import { helloOf, resolveDesign } from '../../../../src/machine/design/design.ts';
import type { Hello } from '../../../../src/machine/protocol/codes.ts';
import type { Job, ResultOf } from '../../../../src/machine/protocol/jobs.ts';
import { FINISHED, SUBTREE, unheard } from './subtrees.ts';

export const design = resolveDesign({ extends: 'brutus' });
const model = inlineModel(design);
const LATENCY_MS = 1;
const known = new Map<string, Promise<unknown>>();

/** Many tests count the same perft. */
function answer<J extends Job>(job: J) {
  const key = JSON.stringify(job);
  if (!known.has(key)) known.set(key, model.run(job));
  return known.get(key) as Promise<ResultOf<J>>;
}

export class VirtualProcess implements BusSetup {
  readonly warnings: string[] = [];
  readonly subscriptions = new Map<string, (bytes: Uint8Array) => void>();
  readonly bus;
  readonly clock;
  private state: 'running' | 'frozen' | 'dead' = 'running';
  private held: (() => void)[] = [];

  constructor(private readonly world: World) {
    this.bus = {
      place: 'nats://virtual:4222',
      get isUp() {
        return world.isServerUp;
      },
      publish: (subject: string, text: string) => world.publish(subject, text),
      subscribe: (subject: string, receive: (bytes: Uint8Array) => void) =>
        void this.subscriptions.set(subject, receive),
    };
    this.clock = { now: () => world.now, after: this.after.bind(this) };
  }

  readonly onWarning = (message: string) => void this.warnings.push(message);

  after(milliseconds: number, act: () => void) {
    let isOn = true;
    const ring = () => isOn && act();
    this.world.after(milliseconds, () => {
      if (this.state === 'running') ring();
      else if (this.state === 'frozen') this.held.push(ring);
    });
    return () => void (isOn = false);
  }

  kill() {
    this.state = 'dead';
  }

  freeze() {
    if (this.state === 'running') this.state = 'frozen';
  }

  thaw() {
    if (this.state !== 'frozen') return;
    this.state = 'running';
    for (const act of this.held.splice(0)) act();
  }
}

interface WorkerPlan {
  readonly kind?: DeviceKind;
  readonly hello?: Partial<Hello>;
  readonly room?: number;
  readonly taskMs?: number;
  /** Thrown in the place of each answer. */
  readonly error?: Error;
  /** `model` is a real host search, whose jobs each take `taskMs`. By default a subtree takes that, and is not searched. */
  readonly search?: Searcher['search'] | 'model';
}

export class World {
  now = 0;
  isServerUp = true;
  readonly log: { subject: string; type: string; [field: string]: unknown }[] = [];
  /** Gives what is delivered for each message. */
  meddle: (text: string) => string[] = (text) => [text];
  private readonly processes: VirtualProcess[] = [];
  private readonly events: { at: number; act: () => void }[] = [];
  private workers = 0;

  after(milliseconds: number, act: () => void) {
    const at = this.now + milliseconds;
    this.events.splice(this.events.findLastIndex((event) => event.at <= at) + 1, 0, { at, act });
  }

  publish(subject: string, text: string) {
    if (!this.isServerUp) return;
    this.log.push({ subject, ...JSON.parse(text) });
    for (const copy of this.meddle(text)) this.deliver(subject, copy);
  }

  deliver(subject: string, text: string) {
    for (const process of this.processes) {
      const receive = process.subscriptions.get(subject);
      if (receive) process.after(LATENCY_MS, () => this.isServerUp && receive(Buffer.from(text)));
    }
  }

  sent(type: string) {
    return this.log.filter((message) => message.type === type);
  }

  stopServer(milliseconds: number) {
    this.isServerUp = false;
    this.after(milliseconds, () => (this.isServerUp = true));
  }

  /** Lets time pass until the promise is settled. */
  async until<Value>(promise: Promise<Value>, limitMs = 600_000) {
    let isSettled = false;
    const settle = () => (isSettled = true);
    promise.then(settle, settle);
    const deadline = this.now + limitMs;
    for (await nextTurn(); !isSettled; await nextTurn()) {
      const event = this.events.shift();
      if (!event || event.at > deadline) throw new Error('It hangs.');
      this.now = event.at;
      event.act();
    }
    return promise;
  }

  pass(milliseconds: number) {
    return this.until(new Promise<void>((resolve) => this.after(milliseconds, resolve)));
  }

  spawn() {
    const process = new VirtualProcess(this);
    this.processes.push(process);
    return process;
  }

  addWorker({ kind = 'sim', hello, room = 1, taskMs = 100, error, search }: WorkerPlan = {}) {
    const process = this.spawn();
    const counts = { started: 0, aborted: 0, running: 0, mostRunning: 0 };
    const work = (signal?: AbortSignal) =>
      new Promise<void>((resolve, reject) => {
        counts.started++;
        counts.mostRunning = Math.max(counts.mostRunning, ++counts.running);
        signal?.addEventListener('abort', () => resolve(void counts.aborted++));
        process.after(taskMs, () => (error ? reject(error) : resolve()));
      }).finally(() => counts.running--);
    const device: Device = {
      ...model,
      hello: { ...model.hello, ...hello },
      run: (job, options) => work(options?.signal).then(() => answer(job)),
    };
    const table = Table.ofMegabytes(1, new Journal());
    const pretend: Searcher['search'] = (_, signal) => work(signal).then(() => FINISHED);
    const searcher: Searcher =
      search === 'model'
        ? searcherOn(device, design, table, process.clock)
        : { capacity: room, idle: room, search: search ?? pretend, close: () => Promise.resolve() };
    const name = `w${++this.workers}`;
    const worker = new Worker(process, { name, kind, device, searcher, table, jobs: room });
    return { process, worker, counts, table };
  }

  async openCluster(choice = 'any') {
    const process = this.spawn();
    const coordinator = new Coordinator(process, helloOf(design), choice);
    await this.until(coordinator.gather(2000));
    const device = new ClusterDevice(coordinator, helloOf(design));
    const searcher = new ClusterSearcher(coordinator, () => Promise.resolve());
    const answers = () => coordinator.roster.workers().map((worker) => worker.answers);
    const search = (signal = new AbortController().signal, connect = unheard) =>
      searcher.search(SUBTREE, signal, connect);
    return { process, coordinator, device, searcher, search, answers };
  }
}
