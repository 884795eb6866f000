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
import { squaresIn, type Signals, type SquareBits } from './signals.ts';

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
  ['pawns', 'pawn', [STEPS.ne, STEPS.nw, STEPS.se, STEPS.sw]],
  ['push_north', 'push', [STEPS.n]],
  ['push_south', 'push', [STEPS.s]],
];

/** Only CHARM's squares have it. */
const KING_PORT = ['kings', 'king', DIRECTIONS.map((direction) => STEPS[direction])] as const;

/** The steps of a king that has no wires between squares, as they are decoded from its file and rank. */
export function kingSteps(from: number, targets: SquareBits): Wire[] {
  return squaresIn(targets)
    .filter((to) => to !== from)
    .map((to) => ({ kind: 'king', from, to }));
}

export function squarePath({ path }: ArrayState, square: number): string {
  return `${path}.square_${SQUARE_NAMES[square]}`;
}

export function readWires(signals: Signals, array: ArrayState): Wire[] {
  if (array.port === null) return [...(array.bypasses ?? [])];
  const ports = FIELDS.map(([field, ...rest]) => [`${array.port}_${field}`, ...rest] as const);
  const wired = signals.has(`${squarePath(array, 0)}.${KING_PORT[0]}`) ? [...ports, KING_PORT] : ports;
  const heard = SQUARES.flatMap((to) =>
    wired.flatMap(([port, kind, steps]) => {
      const bits = signals.number(`${squarePath(array, to)}.${port}`);
      return steps.flatMap(([files, ranks], bit) => {
        const from = (bits >> bit) & 1 ? squareAt(to, [-files, -ranks]) : null;
        return from === null ? [] : [{ kind, from, to }];
      });
    }),
  );
  return [...heard, ...(array.bypasses ?? [])];
}
