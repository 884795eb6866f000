/** What the HTML file carries besides the page: each design's circuit, and the reference engine. */
import type { Circuit } from '../circuit/circuit.ts';
import { fromBase64, unpackCircuit } from '../circuit/packing.ts';
import { HeatMap } from '../run/heatMap.ts';
import type { Request } from '../signals/searcher.ts';
import { byId } from './dom.ts';
import type { Question, Reply } from './referenceWorker.ts';

export interface LoadedCircuit {
  readonly circuit: Circuit;
  readonly heatMap: HeatMap;
}

export class Library {
  private readonly packed = [...document.querySelectorAll<HTMLElement>('script[data-design]')];
  readonly designs = this.packed.map(({ dataset }) => dataset.design ?? '');
  /** For a circuit that the workshop made, the design whose reference it must agree with. */
  private readonly twins = new Map<string, string>();
  private readonly machines = new Map<string, Promise<LoadedCircuit>>();
  private readonly worker: Worker;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private failure: string | null = null;

  constructor() {
    const source = new Blob([fromBase64(byId('reference-worker').textContent)], { type: 'text/javascript' });
    this.worker = new Worker(URL.createObjectURL(source));
    this.worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data));
    this.worker.addEventListener('error', ({ message }) => {
      this.failure = message || 'its worker did not start';
      for (const answer of this.waiting.splice(0)) answer(this.failure);
    });
  }

  machine(design: string): Promise<LoadedCircuit> {
    const load = async (): Promise<LoadedCircuit> => {
      const circuit = await unpackCircuit(this.packed[this.designs.indexOf(design)].textContent);
      return { circuit, heatMap: await HeatMap.load(circuit) };
    };
    const machine = this.machines.get(design) ?? load();
    this.machines.set(design, machine);
    return machine;
  }

  add(name: string, circuit: Circuit, twin: string): void {
    if (!this.designs.includes(name)) this.designs.push(name);
    this.twins.set(name, twin);
    this.machines.set(
      name,
      HeatMap.load(circuit).then((heatMap) => ({ circuit, heatMap })),
    );
  }

  askReference(design: string, request: Request): Promise<Reply> {
    if (this.failure !== null) return Promise.resolve(this.failure);
    this.worker.postMessage({
      design: this.designs.indexOf(this.twins.get(design) ?? design),
      request,
    } satisfies Question);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}
