/** A design as the explorer steps it: compiled once, and plain data from then on. */
import type { StateMachine } from '../../../compiler/hdl/netlist.ts';
import { CircuitError } from '../../../compiler/simulator/circuitError.ts';
import type { Program } from '../../../compiler/simulator/program.ts';
import type { GeneratorName } from '../../../machine/design/generatorSchema.ts';
import type { Half } from '../../../machine/evaluation/termFeatures.ts';
import type { Microprogram } from '../../../machine/microcode/format.ts';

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
  /** Only at a neuron, whose wires hold an activation that is yet to be multiplied by this. */
  readonly weight?: number;
  readonly inputs: readonly AdderNode[];
}

export interface NetworkWires {
  readonly path: string;
  readonly neurons: number;
  readonly tree: AdderNode;
}

export interface Circuit {
  readonly name: string;
  readonly generator: GeneratorName;
  /** With them come a mask, and the killer's wires. */
  readonly hasArbiters: boolean;
  readonly hasKillers: boolean;
  /** The most nodes of one search; 0 for a machine that only lists moves. */
  readonly nodeLimit: number;
  readonly microprogram: Microprogram | null;
  /** The clock edges between a change of the board and its score. */
  readonly scoreLatency: number;
  readonly terms: readonly string[];
  readonly tempo: number;
  readonly program: Program;
  readonly machine: Omit<StateMachine, 'source'>;
  /** By the path of their array. */
  readonly squares: Readonly<Record<string, SquareModule>>;
  readonly network: NetworkWires | null;
  /** Null in a machine with no evaluator. */
  readonly adders: Readonly<Record<Half, AdderNode>> | null;
}

/** @throws CircuitError in a machine with no evaluator, which `canShow` rules out. */
export function adderTreeIn({ name, adders }: Circuit, half: Half): AdderNode {
  if (adders === null) throw new CircuitError(`${name} has no adder tree.`);
  return adders[half];
}

/** Why the circuit lacks the part that a view or a figure of this name shows; null if it has it. */
export function lackOf(circuit: Circuit, view: string): string | null {
  const { name, hasArbiters, nodeLimit } = circuit;
  if (view === 'square' && Object.keys(circuit.squares).length === 0)
    return `${name} has no square modules: one small circuit visits the squares in turn.`;
  if (view === 'comparators' && !hasArbiters)
    return `${name} has no arbiter: it takes the squares in a fixed order.`;
  if (['adders', 'heat'].includes(view) && circuit.adders === null)
    return `${name} has no adder tree: ${nodeLimit === 0 ? 'it only lists moves' : 'its microcode adds up the score'}.`;
  return view === 'network' && circuit.network === null
    ? `${name} has no neural network. The design neural has one.`
    : null;
}

export function canShow(circuit: Circuit, view: string): boolean {
  return lackOf(circuit, view) === null;
}
