/** A running circuit as any of the simulators offers it: Verilog names and bare bits. */
export interface Kernel {
  /** What `peek` can read, with the widths: the ports, and on the built-in simulator every named signal. */
  readonly signals: ReadonlyMap<string, number>;
  poke(input: string, bits: bigint): void;
  /** The settled value, or null if any bit is X or Z. */
  peek(signal: string): bigint | null;
  /** Rising edges of the clock. */
  step(edges: number): void;
  /** At least one edge and at most `edges`, up to the first after which one of these one-bit outputs is not low. Gives their number. */
  stepUntil(outputs: readonly string[], edges: number): number;
  close(): void;
}

/** A simulation did not do what was expected of it, or was asked for something that it does not have. */
export class SimulationError extends Error {
  override readonly name: string = 'SimulationError';
}
