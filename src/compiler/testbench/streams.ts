/** The test bench's ends of ready/valid streams. */
import type { PortAccess } from './portAccess.ts';

export interface StreamDriver {
  /** How many items have moved. */
  readonly moved: number;
  /** Notes what the coming edge will move. Its inputs must not change until that edge. */
  beforeEdge(): void;
  afterEdge(): void;
}

type Handshake = { valid: boolean; ready: boolean; data: unknown };

/** Offers its items one after another, each until it is taken. */
export class StreamSource implements StreamDriver {
  moved = 0;
  private items: unknown[] = [];
  private next = 0;

  constructor(private readonly port: PortAccess) {}

  get waiting(): number {
    return this.items.length - this.next;
  }

  add(items: readonly unknown[]): void {
    for (const data of items) this.port.normalise({ data });
    this.items = this.items.slice(this.next).concat(items);
    this.next = 0;
    this.afterEdge();
  }

  beforeEdge(): void {
    if (!(this.port.peek({ ready: true }) as Handshake).ready) return;
    this.next++;
    this.moved++;
  }

  afterEdge(): void {
    this.port.poke({ valid: this.waiting > 0, data: this.items.at(this.next) });
  }
}

/** Is ready until it has as many items as it wants. */
export class StreamSink implements StreamDriver {
  readonly items: unknown[] = [];

  constructor(
    private readonly port: PortAccess,
    private readonly wanted: number,
  ) {
    this.afterEdge();
  }

  get moved(): number {
    return this.items.length;
  }

  beforeEdge(): void {
    if ((this.port.peek({ valid: true }) as Handshake).valid) {
      this.items.push((this.port.peek({ data: true }) as Handshake).data);
    }
  }

  afterEdge(): void {
    this.port.poke({ ready: this.moved < this.wanted });
  }
}
