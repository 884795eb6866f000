/** A circuit cannot be simulated, or was asked for something that it does not have. */
export class CircuitError extends Error {
  override readonly name: string = 'CircuitError';
}

export const tooMuchMemory = (): Error =>
  new CircuitError('The memories of the circuit need more than 1 GB.');

/** The circuit did what one of its own assertions forbids. */
export class AssertionFailure extends Error {
  override readonly name: string = 'AssertionFailure';
}
