/** A design as the explorer steps it: compiled once, and plain data from then on. */
import type { StateMachine } from '../../../compiler/hdl/netlist.ts';
import type { Program } from '../../../compiler/simulator/program.ts';
import type { DesignParameters } from '../../../machine/design/design.ts';
import type { Half } from '../../../machine/parts/termFeatures.ts';

export interface SquareSignal {
  readonly name: string;
  readonly width: number;
  readonly role: 'input' | 'inner' | 'output';
}

export interface Listing {
  readonly file: string;
  readonly text: string;
}

/** The module that an array holds 64 of. */
export interface SquareModule {
  readonly doc: string;
  readonly signals: readonly SquareSignal[];
  /** Empty, with a path of the compiling machine, until the site is built. */
  readonly typescript: Listing;
  readonly verilog: Listing;
}

/** A term's value, which is signed, or an adder, whose wires hold its sum less `offset`. */
export interface AdderNode {
  readonly path: string;
  readonly term: string | null;
  readonly offset: number;
  readonly inputs: readonly AdderNode[];
}

export interface Circuit {
  readonly name: string;
  readonly generator: DesignParameters['generator']['arrays'];
  readonly hasKillers: boolean;

  /** The clock edges between a change of the board and its score. */
  readonly scoreLatency: number;
  readonly terms: readonly string[];
  readonly program: Program;
  readonly machine: Omit<StateMachine, 'source'>;
  /** By the path of their array. */
  readonly squares: Readonly<Record<string, SquareModule>>;
  readonly adders: Readonly<Record<Half, AdderNode>>;
}
