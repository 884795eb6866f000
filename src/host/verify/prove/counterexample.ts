/** The solver's values for a failed proof, as a board and the signals that are wrong on it. */
import { diagram } from '../../../machine/chess/diagram.ts';
import { formatFen } from '../../../machine/chess/fen.ts';
import type { Position } from '../../../machine/chess/position.ts';
import { SQUARE_NAMES, SQUARES } from '../../../machine/chess/squares.ts';
import { RIGHTS } from './makeRules.ts';
import type { Claim, Proof } from './proof.ts';

/** By the name of a wire in the miter. */
export type Values = ReadonlyMap<string, bigint>;

export interface WrongSignal {
  readonly signal: string;
  /** Null unless the signal has a bit for each square. */
  readonly square: string | null;
  readonly actual: string;
  readonly expected: string;
}

export interface Counterexample {
  /** In the form of a FEN, but no game need reach it. */
  readonly fen: string;
  readonly diagram: string;
  /** The module's other inputs. */
  readonly inputs: Readonly<Record<string, string>>;
  readonly differences: readonly WrongSignal[];
}

const SQUARE_BITS = 6;
const PIECE_BITS = 4;
const IN_THE_FEN = /^(position_.*|board|turn)$/;

function squaresIn(set: bigint): number[] {
  return SQUARES.filter((square) => (set >> BigInt(square)) & 1n);
}

function describeValue(value: bigint, width: number): string {
  if (width === SQUARE_BITS) return SQUARE_NAMES[Number(value)];
  if (width !== SQUARES.length) return String(value);
  const names = squaresIn(value).map((square) => SQUARE_NAMES[square]);
  return names.join(' ') || 'none';
}

function positionOf(values: Values): Position {
  const board = values.get('position_board') ?? values.get('board') ?? 0n;
  const isBlack = (values.get('position_turn') ?? values.get('turn')) === 1n;
  const passed = (isBlack ? 16 : 40) + Number(values.get('position_rights_enPassant_file') ?? 0n);
  return {
    board: SQUARES.map((square) => Number((board >> BigInt(4 * square)) & 15n)),
    turn: isBlack ? 'black' : 'white',
    // Only a move reads the rights. The arrays are told which castlings are open.
    castling: values.has('from')
      ? RIGHTS.reduce((bits, right, place) => bits | (Number(values.get(right)) << place), 0)
      : 0,
    enPassant: values.get('position_rights_enPassant_possible') === 1n ? SQUARE_NAMES[passed] : null,
    halfmoveClock: 0,
    fullmoveNumber: 1,
  };
}

function wrongSignals({ output: signal, width }: Claim, values: Values): WrongSignal[] {
  const [actual, ruled, wrong] = ['actual', 'ruled', 'wrong'].map(
    (part) => values.get(`${part}_${signal}`) ?? 0n,
  );
  if (wrong === 0n) return [];
  if (width === PIECE_BITS * SQUARES.length) {
    const pieceOn = (board: bigint, square: number): number =>
      Number(BigInt.asUintN(PIECE_BITS, board >> BigInt(PIECE_BITS * square)));
    return SQUARES.filter((square) => pieceOn(wrong, square) !== 0).map((square) => ({
      signal,
      square: SQUARE_NAMES[square],
      actual: String(pieceOn(actual, square)),
      expected: String(pieceOn(ruled, square)),
    }));
  }
  if (width !== SQUARES.length) {
    return [
      { signal, square: null, actual: describeValue(actual, width), expected: describeValue(ruled, width) },
    ];
  }
  return squaresIn(wrong).map((square) => {
    const bit = (set: bigint): string => String((set >> BigInt(square)) & 1n);
    return { signal, square: SQUARE_NAMES[square], actual: bit(actual), expected: bit(ruled) };
  });
}

export function counterexampleOf({ inputs, claims }: Proof, values: Values): Counterexample {
  const position = positionOf(values);
  const others = Object.entries(inputs).filter(([name]) => !IN_THE_FEN.test(name));
  return {
    fen: formatFen(position),
    diagram: diagram(position),
    inputs: Object.fromEntries(
      others.map(([name, width]) => [
        name,
        describeValue(values.get(name) ?? 0n, name === 'ply' ? 0 : width),
      ]),
    ),
    differences: claims.flatMap((claim) => wrongSignals(claim, values)),
  };
}

export function describeCounterexample({
  fen,
  diagram: board,
  inputs,
  differences,
}: Counterexample): string[] {
  return [
    fen,
    '',
    ...board.split('\n'),
    '',
    ...Object.entries(inputs).map(([name, value]) => `input ${name}: ${value}`),
    ...differences.map(
      ({ signal, square, actual, expected }) =>
        `${signal}${square === null ? '' : ` on ${square}`} is ${actual}, but the rules give ${expected}`,
    ),
  ];
}
