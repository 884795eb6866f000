/** What a proof says about one module. Conditions and values are Verilog expressions over its inputs. */

export interface Assumption {
  /** For people; it completes "It assumes that". */
  readonly says: string;
  readonly holds: string;
}

/** A value that an output must have wherever it `matters`. Both are as wide as the output. */
export interface Claim {
  readonly output: string;
  readonly width: number;
  readonly value: string;
  /** What has that value, if it is not the port called `output`. */
  readonly actual?: string;
  /** Everywhere, unless given. */
  readonly matters?: string;
  /** It is proved first and alone, and the other claims are then proved with its help. */
  readonly isLemma?: boolean;
}

export interface Proof {
  readonly name: string;
  readonly says: string;
  /** Without the prefix. */
  readonly module: string;
  /** Each input's width. */
  readonly inputs: Readonly<Record<string, number>>;
  /** Declarations of the wires that the expressions use. */
  readonly wires: readonly string[];
  readonly assumptions: readonly Assumption[];
  /** Special cases that the assumptions must leave possible, all at once. */
  readonly witness: string;
  readonly claims: readonly Claim[];
  /** Only for a proof about registers. */
  readonly sequence?: Sequence;
}

/**
 * Some cycles of a few instances inside the module, which start in any state at all. Each input is then a constant
 * through all the cycles, the wire `cycle` counts them from 0, and the claims are about the last.
 */
export interface Sequence {
  readonly cycles: number;
  /** Every other instance is cut out, and its ports become the module's, as `<instance>__<port>`. */
  readonly keeps: readonly string[];
  /** By port. An input that is not listed is 0. */
  readonly connections: Readonly<Record<string, string>>;
  /** For some wires of the proof, the signal that each shows, as `<instance>.<signal>`. */
  readonly probes: Readonly<Record<string, string>>;
  /** Signals that may take any value in any cycle, which spares the solver all that drives them. */
  readonly frees?: readonly string[];
}

/** Something that the searcher keeps: its name in a proof, and the signal that shows it. */
export interface Kept {
  readonly name: string;
  readonly signal: string;
  readonly width: number;
}
