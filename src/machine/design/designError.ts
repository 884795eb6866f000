/** A design's description is wrong. The message has a line for each fault, led by the key's path. */
export class DesignError extends Error {
  override readonly name: string = 'DesignError';
}
