import type { Half } from '../../../machine/evaluation/termFeatures.ts';
import type { Moment } from '../run/moment.ts';
import type { Verdict } from '../run/verdict.ts';
import type { ArrayState } from '../signals/generatorMap.ts';
import type { WIDTHS } from './drawing.ts';

/** A cycle, and what the viewer has picked out in it. Every figure draws one. */
export interface Scene {
  readonly moment: Moment;
  readonly array: ArrayState;
  readonly square: number | null;
  readonly half: Half;
  /** Null is the sum of all terms. */
  readonly term: string | null;
  /** The node that is open in the tree, by the cycle that makes its move. Without one, the tree follows the search. */
  readonly node?: number | null;
  /** Null until the circuit and the reference have both finished. */
  readonly verdict: Verdict | null;
  readonly format: keyof typeof WIDTHS;
}
