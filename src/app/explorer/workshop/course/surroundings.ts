/** One square, with each piece on it and each signal that can arrive there. */
import {
  COLOURS,
  type Colour,
  colourOf,
  EMPTY,
  KIND_MASK,
  PIECE_KINDS,
  pieceCode,
  type PieceCode,
  type PieceKind,
} from '../../../../machine/chess/pieces.ts';
import {
  type Direction,
  flipRank,
  isDiagonal,
  KNIGHT_JUMPS,
  type Offset,
  squareNumber,
  STEPS,
} from '../../../../machine/chess/squares.ts';
import type { WireKind } from '../../signals/generatorMap.ts';
import type { Case, Picture, PortValues } from '../exercise.ts';

export interface Occupant {
  readonly piece: PieceCode;
  readonly turn: Colour;
  readonly thirdRank: boolean;
  readonly enPassant: boolean;
  readonly empty: boolean;
  readonly ours: boolean;
  readonly isOur: (...kinds: readonly PieceKind[]) => boolean;
}

/** A signal that has come `step` from its sender. */
export interface Arrival {
  readonly kind: WireKind;
  readonly step: Offset;
  /** What stands where it comes from. */
  readonly sender: PieceCode;
  readonly inputs: PortValues;
}

const PIECES = [EMPTY, ...COLOURS.flatMap((colour) => PIECE_KINDS.map((kind) => pieceCode(colour, kind)))];

/** With `ranks`, also on the mover's third rank and as the en-passant square. */
export function occupants(ranks: boolean = false): Occupant[] {
  const plain = COLOURS.flatMap((turn) =>
    PIECES.map((piece): Occupant => {
      const ours = piece !== EMPTY && colourOf(piece) === turn;
      const isOur: Occupant['isOur'] = (...kinds) => kinds.some((kind) => piece === pieceCode(turn, kind));
      return { piece, turn, thirdRank: false, enPassant: false, empty: piece === EMPTY, ours, isOur };
    }),
  );
  if (!ranks) return plain;
  return [
    ...plain,
    ...plain.map((each) => ({ ...each, thirdRank: true })),
    ...plain.filter(({ empty }) => empty).map((each) => ({ ...each, enPassant: true })),
  ];
}

export const sliderAlong = (way: Direction): PieceKind => (isDiagonal(way) ? 'bishop' : 'rook');

export function rayArrival(way: Direction, turn: Colour, port: string = `incoming_ray_${way}`): Arrival {
  const [files, ranks] = STEPS[way];
  return {
    kind: 'ray',
    step: [2 * files, 2 * ranks],
    sender: pieceCode(turn, sliderAlong(way)),
    inputs: { [port]: 1 },
  };
}

export function knightArrivals(turn: Colour, port: string = 'incoming_knights'): Arrival[] {
  const sender = pieceCode(turn, 'knight');
  return KNIGHT_JUMPS.map((step, bit) => ({ kind: 'knight', step, sender, inputs: { [port]: 1 << bit } }));
}

/** Two signals cannot come along one line, since the nearer sender would stop the other. */
function shareLine({ step: a }: Arrival, { step: b }: Arrival): boolean {
  return a[0] * b[1] === a[1] * b[0] && a[0] * b[0] + a[1] * b[1] > 0;
}

/** Every way to choose `count` of them. */
function groupsOf(arrivals: readonly Arrival[], count: number): Arrival[][] {
  if (count === 0) return [[]];
  return arrivals.flatMap((first, index) => {
    const later = arrivals.slice(index + 1).filter((other) => !shareLine(first, other));
    return groupsOf(later, count - 1).map((rest) => [first, ...rest]);
  });
}

function pictureOf({ piece, turn, thirdRank, enPassant }: Occupant, arrivals: readonly Arrival[]): Picture {
  const forWhite = squareNumber(thirdRank ? 'd3' : enPassant ? 'd6' : 'd4');
  const to = turn === 'white' ? forWhite : flipRank(forWhite);
  const wires = arrivals.map(({ kind, step: [files, ranks] }) => ({
    kind,
    from: to - files - 8 * ranks,
    to,
  }));
  return {
    framed: to,
    wires,
    men: [[to, piece], ...wires.map(({ from }, at) => [from, arrivals[at].sender] as const)],
  };
}

export function caseOf(
  occupant: Occupant,
  arrivals: readonly Arrival[],
  expectedOf: (occupant: Occupant, inputs: PortValues) => PortValues,
): Case & { readonly picture: Picture } {
  const { piece, turn, thirdRank, enPassant } = occupant;
  const inputs: Record<string, number | boolean> = {
    piece_kind: piece & KIND_MASK,
    piece_side: piece >> 3,
    turn: turn === 'black',
    thirdRank,
    enPassant,
  };
  for (const [port, bits] of arrivals.flatMap((each) => Object.entries(each.inputs)))
    inputs[port] = Number(inputs[port] ?? 0) | Number(bits);
  return {
    cycles: [{ inputs, expected: expectedOf(occupant, inputs) }],
    picture: pictureOf(occupant, arrivals),
  };
}

/** With no signal, then with each, then with each two. */
export function* casesAround(
  among: readonly Occupant[],
  arrivalsFor: (turn: Colour) => readonly Arrival[],
  expectedOf: Parameters<typeof caseOf>[2],
): Generator<Case> {
  for (const count of [0, 1, 2]) {
    const [white, black] = COLOURS.map((turn) => groupsOf(arrivalsFor(turn), count));
    for (const occupant of among)
      for (const group of occupant.turn === 'white' ? white : black)
        yield caseOf(occupant, group, expectedOf);
  }
}
