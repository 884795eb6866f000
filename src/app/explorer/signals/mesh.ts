/** The wires between an array's squares, read at the ports where they arrive. */
import {
  DIRECTIONS,
  KNIGHT_JUMPS,
  SQUARE_NAMES,
  squareAt,
  SQUARES,
  STEPS,
  type Offset,
} from '../../../machine/chess/squares.ts';
import type { ArrayState } from './generatorMap.ts';
import type { Signals } from './signals.ts';

export const WIRE_KINDS = ['ray', 'knight', 'king', 'pawn', 'push'] as const;
export type WireKind = (typeof WIRE_KINDS)[number];

/** A wire that is high. */
export interface Wire {
  readonly kind: WireKind;
  readonly from: number;
  readonly to: number;
}

/** Each field of a square's port, with the step that the signal on each of its bits has taken. */
const FIELDS: readonly (readonly [field: string, kind: WireKind, steps: readonly Offset[]])[] = [
  ...DIRECTIONS.map((direction) => [`ray_${direction}`, 'ray', [STEPS[direction]]] as const),
  ['knights', 'knight', KNIGHT_JUMPS],
  ['kings', 'king', DIRECTIONS.map((direction) => STEPS[direction])],
  ['pawns', 'pawn', [STEPS.ne, STEPS.nw, STEPS.se, STEPS.sw]],
  ['push_north', 'push', [STEPS.n]],
  ['push_south', 'push', [STEPS.s]],
];

export function squarePath({ path }: ArrayState, square: number): string {
  return `${path}.square_${SQUARE_NAMES[square]}`;
}

export function readWires(signals: Signals, array: ArrayState): Wire[] {
  if (array.port === null) return [...(array.bypasses ?? [])];
  const heard = SQUARES.flatMap((to) =>
    FIELDS.flatMap(([field, kind, steps]) => {
      const bits = signals.number(`${squarePath(array, to)}.${array.port}_${field}`);
      return steps.flatMap(([files, ranks], bit) => {
        const from = (bits >> bit) & 1 ? squareAt(to, [-files, -ranks]) : null;
        return from === null ? [] : [{ kind, from, to }];
      });
    }),
  );
  return [...heard, ...(array.bypasses ?? [])];
}
