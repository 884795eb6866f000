import type { SourceLocation } from '../../compiler/hdl/netlist.ts';

/** A design's description is wrong. The message has a line for each fault, led by the key's path. */
export class DesignError extends Error {
  override readonly name: string = 'DesignError';

  /** `source` is where the part at fault was written, if that is known. */
  constructor(
    message: string,
    readonly source?: SourceLocation,
  ) {
    super(message);
  }
}
