/** What the views need to know of a move generator. Each kind of generator has one map from its signals to this. */
import type { Circuit } from '../circuit/circuit.ts';
import type { Wire } from './mesh.ts';
import { PATHS } from './searcher.ts';
import type { Signals, SquareBits } from './signals.ts';
import type { Wave } from './waves.ts';

export interface Choice {
  /** The arbiter's path. */
  readonly path: string;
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
  /** The port through which a square hears its neighbours; null for a circuit that has no squares. */
  readonly port: string | null;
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

export function readChoice(signals: Signals, path: string): Choice {
  const winner = signals.flag(`${path}.found`) ? signals.number(`${path}.square`) : null;
  return { path, asking: signals.bits(`${path}.asking`), winner };
}

/** The cursor moves on while it has no move on offer, and in the cycle that takes or drops one. */
export function cursorAdvances(signals: Signals): boolean {
  if (!signals.flag(PATHS.busy) || signals.flag(PATHS.unmake)) return false;
  if (signals.flagIfAny(PATHS.keep)) return false;
  return signals.flag(PATHS.make) || signals.flagIfAny(PATHS.skip) || !signals.flag(PATHS.hasMove);
}
