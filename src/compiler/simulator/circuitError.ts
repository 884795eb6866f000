/** A circuit cannot be simulated, or was asked for something that it does not have. */
export class CircuitError extends Error {
  override readonly name: string = 'CircuitError';
}
