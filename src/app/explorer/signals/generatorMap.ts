/** What the views need to know of a move generator. Each kind of generator has one map from its signals to this. */
import { namesOf } from '../../../compiler/hdl/enum.ts';
import type { Bool, Enum } from '../../../compiler/hdl/index.ts';
import type { Probe } from '../../../compiler/hdl/probes.ts';
import type { ArbiterProbes } from '../../../machine/hardware/generator/probes.ts';
import { GENERATED, SEARCHER, STOCK_CONTROL } from '../../../machine/hardware/search/probes.ts';
import { CONTROL } from '../../../machine/ports/probes.ts';
import type { Circuit } from '../circuit/circuit.ts';
import type { MoveProbe, Signals, SquareBits } from './signals.ts';

export const WIRE_KINDS = ['ray', 'knight', 'king', 'pawn', 'push'] as const;
export type WireKind = (typeof WIRE_KINDS)[number];

/** A wire that is high. */
export interface Wire {
  readonly kind: WireKind;
  readonly from: number;
  readonly to: number;
}

/** `when` is the flag without which its value means nothing. */
export type Wave = { readonly label: string; readonly when?: Probe<Bool> } & (
  | { readonly shows: 'bit' | 'number' | 'score' | 'square' | 'name'; readonly probe: Probe }
  | { readonly shows: 'move'; readonly probe: MoveProbe }
);

export interface Choice {
  readonly arbiter: ArbiterProbes;
  readonly asking: SquareBits;
  readonly winner: number | null;
}

/** One array in one cycle. */
export interface ArrayState {
  /** In URLs and flags. */
  readonly id: string;
  readonly title: string;
  /** The path of the instance that holds the squares. */
  readonly path: string;
  /** False for a circuit that has no squares, and so no wires between them. */
  readonly hasMesh: boolean;
  readonly seeks: 'victim' | 'aggressor' | 'danger';
  readonly question: string;
  /** An array always answers. This says whether the generator uses the answer in this cycle. */
  readonly isHeeded: boolean;
  /** The square that sends as every piece at once. */
  readonly superPiece: number | null;
  /** Where there is no arbiter: the square that a register or a scan points at. */
  readonly pointer?: number | null;
  readonly found: SquareBits;
  /** Signals that reach a square by some other way than its port. */
  readonly bypasses?: readonly Wire[];
  readonly choice: Choice | null;
}

/** The workings of a machine that has no mask and no arbiter. */
export interface Machinery {
  /** A word for how far it has got: a state, or a label in its program. */
  readonly place: string;
  readonly narration: string;
  readonly set: { readonly title: string; readonly squares: SquareBits; readonly pointer: number | null };
  readonly registers: Readonly<Record<string, string>>;
  /** What a counter steps through, and the line that it is at. */
  readonly table: { readonly title: string; readonly lines: readonly string[]; readonly current: number };
}

export interface GeneratorState {
  readonly arrays: readonly ArrayState[];
  /** The array to watch in this cycle. */
  readonly focus: ArrayState;
  /** The squares that the mask lets through. */
  readonly open: SquareBits;
  /** The register that says how far the generator has got. */
  readonly stage: { readonly title: string; readonly names: readonly string[]; readonly current: string };
  readonly machinery?: Machinery;
}

export interface GeneratorMap {
  readonly waves: readonly Wave[];
  read(signals: Signals, circuit: Circuit): GeneratorState;
}

export function readChoice(signals: Signals, arbiter: ArbiterProbes): Choice {
  const winner = signals.flag(arbiter.found) ? signals.number(arbiter.square) : null;
  return { arbiter, asking: signals.bits(arbiter.asking), winner };
}

export function readStage(signals: Signals, title: string, register: Probe<Enum>): GeneratorState['stage'] {
  return { title, names: namesOf(register.shape), current: signals.name(register) };
}

/** The cursor moves on while it has no move on offer, and in the cycle that takes or drops one. */
export function cursorAdvances(signals: Signals): boolean {
  if (!signals.flag(SEARCHER.report.busy) || signals.flag(CONTROL.step.unmake)) return false;
  if (signals.flagIfAny(STOCK_CONTROL.steering.keep)) return false;
  return (
    signals.flag(CONTROL.step.make) ||
    signals.flagIfAny(STOCK_CONTROL.steering.skip) ||
    !signals.flag(GENERATED.hasMove)
  );
}
