/** The seam between the protocol and whatever carries its bytes: a simulation, or a serial port. */

export interface LinkListener {
  received(bytes: Uint8Array): void;
  /** Time has passed. It is called well within every `patience` while replies are expected. */
  tick(): void;
  /** This output of the core is X or Z. */
  undefinedOutput(port: string): void;
  /** The link is gone for good. */
  failed(error: Error): void;
}

/**
 * The bytes to and from one `cassius_core`, however many searchers it holds.
 * It calls its listener only from the event loop, never from a method.
 */
export interface Link {
  /** What `now`, `patience` and alarms count. */
  readonly timeUnit: 'cycles' | 'ms';
  /** A time in which a sound core can take any request and send any reply, apart from searching. */
  readonly patience: number;
  now(): number;
  /** Replaces the listener. */
  listen(listener: LinkListener): void;
  send(bytes: Uint8Array): void;
  /** Asks for the host's turn after so many frames, and for a tick at `alarm`. With none, time may stand still. */
  expect(replies: number, alarm?: number): void;
  /** Drops the bytes on their way, and resets the core where that is possible. */
  reset(): void;
}

/** Links to independent cores of one design, which are opened and closed together. */
export interface LinkGroup {
  readonly links: readonly Link[];
  elapsedCycles(): number | null;
  close(): Promise<void>;
}
