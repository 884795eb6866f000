/** An exercise is a list of cases, each with what the rules expect. Its task, blank and solution are in examples/exercises. */
import type { ModuleDefinition } from '../../../compiler/hdl/index.ts';
import type { PieceCode } from '../../../machine/chess/pieces.ts';
import type { Wire } from '../signals/generatorMap.ts';

/** By the names of the Verilog ports. An input that is left out is 0, and such an output is not judged. */
export type PortValues = Readonly<Record<string, number | bigint | boolean>>;

/** A case as it is drawn on the board. */
export interface Picture {
  readonly men: readonly (readonly [square: number, piece: PieceCode])[];
  /** The square that the module is, or that should win. */
  readonly framed?: number;
  /** The square that sends as every piece at once. */
  readonly target?: number;
  readonly wires?: readonly Wire[];
  readonly lamps?: readonly (readonly [square: number, priority: number | null])[];
  readonly closed?: readonly number[];
}

export interface Cycle {
  readonly inputs: PortValues;
  readonly expected: PortValues;
}

export interface Case {
  /** From a reset on. A circuit with no clock has one. */
  readonly cycles: readonly Cycle[];
  readonly picture: Picture | null;
  /** In place of a list of the inputs. */
  readonly given?: string;
}

export interface Exercise {
  readonly id: string;
  readonly title: string;
  readonly hint: string;
  readonly hasClock?: true;
  /** The module of the real machine that it stands for, if there is one. */
  readonly stock?: ModuleDefinition;
  /** Makes a module of an answer that is none. Its ports then depend on the answer, and its outputs are signed. */
  readonly moduleOf?: (answer: unknown) => ModuleDefinition;
  /** The simplest first, so the first that fails is the smallest. */
  cases(): Iterable<Case>;
}

/** The texts of an exercise. */
export interface Sheet {
  readonly task: string;
  readonly blank: string;
  readonly solution: string;
}
