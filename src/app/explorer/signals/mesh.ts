/** The wires between an array's squares, read at the ports where they arrive. */
import type { Probe } from '../../../compiler/hdl/probes.ts';
import {
  DIRECTIONS,
  KNIGHT_JUMPS,
  squareAt,
  SQUARES,
  STEPS,
  type Offset,
} from '../../../machine/chess/squares.ts';
import { squareIn, type SquareProbes } from '../../../machine/hardware/generator/probes.ts';
import type { ArrayState, Wire, WireKind } from './generatorMap.ts';
import { squaresIn, type Signals, type SquareBits } from './signals.ts';

type Port = readonly [port: Probe, kind: WireKind, steps: readonly Offset[]];

/** Each of a square's ports, with the step that the signal on each of its bits has taken. */
function portsOf({ incoming, kings }: SquareProbes): Port[] {
  return [
    ...DIRECTIONS.map((direction): Port => [incoming.ray[direction], 'ray', [STEPS[direction]]]),
    [incoming.knights, 'knight', KNIGHT_JUMPS],
    [incoming.pawns, 'pawn', [STEPS.ne, STEPS.nw, STEPS.se, STEPS.sw]],
    [incoming.push.north, 'push', [STEPS.n]],
    [incoming.push.south, 'push', [STEPS.s]],
    [kings, 'king', DIRECTIONS.map((direction) => STEPS[direction])],
  ];
}

/** The steps of a king that has no wires between squares, as they are decoded from its file and rank. */
export function kingSteps(from: number, targets: SquareBits): Wire[] {
  return squaresIn(targets)
    .filter((to) => to !== from)
    .map((to) => ({ kind: 'king', from, to }));
}

export function readWires(signals: Signals, array: ArrayState): Wire[] {
  const heard = (array.hasMesh ? SQUARES : []).flatMap((to) =>
    portsOf(squareIn(array.path, to)).flatMap(([port, kind, steps]) => {
      const bits = kind === 'king' && !signals.has(port) ? 0 : Number(signals.bits(port));
      return steps.flatMap(([files, ranks], bit) => {
        const from = (bits >> bit) & 1 ? squareAt(to, [-files, -ranks]) : null;
        return from === null ? [] : [{ kind, from, to }];
      });
    }),
  );
  return [...heard, ...(array.bypasses ?? [])];
}
