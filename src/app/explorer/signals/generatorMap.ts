/** What the views need to know of a move generator. Each kind of generator has one map from its signals to this. */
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
  /** The port through which a square hears its neighbours. */
  readonly port: string;
  readonly seeks: 'victim' | 'aggressor' | 'danger';
  readonly question: string;
  /** An array always answers. This says whether the generator uses the answer in this cycle. */
  readonly isHeeded: boolean;
  /** The square that sends as every piece at once. */
  readonly superPiece: number | null;
  readonly found: SquareBits;
  /** Signals that reach a square by some other way than its port. */
  readonly bypasses?: readonly Wire[];
  readonly choice: Choice | null;
}

export interface GeneratorState {
  readonly arrays: readonly ArrayState[];
  /** The array to watch in this cycle. */
  readonly focus: ArrayState;
  /** The squares that the mask lets through. */
  readonly open: SquareBits;
  /** The register that says how far the generator has got. */
  readonly stage: { readonly title: string; readonly names: readonly string[]; readonly current: string };
}

export interface GeneratorMap {
  readonly waves: readonly Wave[];
  read(signals: Signals): GeneratorState;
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
