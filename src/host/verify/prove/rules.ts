/**
 * The moves of chess, from-square by to-square, as conditions on a board. They come from the differences of
 * files and ranks alone: no ray, neighbour or table of the hardware has a part in them.
 */
import { PIECE_KINDS, type PieceKind } from '../../../machine/chess/pieces.ts';
import { fileOf, rankOf, squareNumber, SQUARES } from '../../../machine/chess/squares.ts';
import { allOf, anyOf, declarations, everySquare, FALSE, namedSet, not, TRUE } from './expressions.ts';
import type { Assumption } from './proof.ts';

/** A condition on a move; it is `FALSE` itself if no board allows the move. */
export type MoveRule = (from: number, to: number) => string;

const CASTLING_MOVES = [
  ['castles_whiteShort', 'e1', 'g1'],
  ['castles_whiteLong', 'e1', 'c1'],
  ['castles_blackShort', 'e8', 'g8'],
  ['castles_blackLong', 'e8', 'c8'],
] as const;

/** Each of an array's castling inputs, and the king's move that it allows. */
export const CASTLES = CASTLING_MOVES.map(([input, from, to]) => ({
  input,
  from: squareNumber(from),
  to: squareNumber(to),
}));

const kindCode = (square: number): string => `squares[${4 * square + 2}:${4 * square}]`;

const contents = {
  empty: namedSet('is_empty', (square) => `${kindCode(square)} == 3'd0`),
  black: namedSet('is_black', (square) => `squares[${4 * square + 3}]`),
  ...(Object.fromEntries(
    PIECE_KINDS.map((kind, index) => [
      kind,
      namedSet(`is_${kind}`, (square) => `${kindCode(square)} == 3'd${index + 1}`),
    ]),
  ) as Record<PieceKind, ReturnType<typeof namedSet>>),
};
export const { empty, black } = contents;

export function holds(square: number, ...kinds: readonly PieceKind[]): string {
  return anyOf(...kinds.map((kind) => contents[kind](square)));
}

export function boardWires(board: string): string[] {
  return [`wire [255:0] squares = ${board};`, ...declarations(contents)];
}

export const ours = namedSet('is_ours', (square) => `!${empty(square)} && ${black(square)} == side`);
export const theirs = namedSet('is_theirs', (square) => `!${empty(square)} && ${black(square)} != side`);

/** Says whose men are `ours`: the expression is 1 for Black. */
export function sideWires(side: string): string[] {
  return [`wire side = ${side};`, ...declarations({ ours, theirs })];
}

export const SOUND_CODES: Assumption = {
  says: 'each square holds one of the twelve men, or the code 0',
  holds: everySquare((square) => `(${kindCode(square)} != 3'd7 && squares[${4 * square} +: 4] != 4'd8)`),
};

export const FEW_MEN: Assumption = {
  says: 'there are at most four men',
  holds: `${SQUARES.map((square) => `{6'd0, !${empty(square)}}`).join(' + ')} <= 7'd4`,
};

function offset(from: number, to: number): { files: number; ranks: number } {
  return { files: Math.abs(fileOf(to) - fileOf(from)), ranks: Math.abs(rankOf(to) - rankOf(from)) };
}

/** The squares strictly between two that share a file, a rank or a diagonal; none for any others. */
export function between(from: number, to: number): number[] {
  const { files, ranks } = offset(from, to);
  const steps = Math.max(files, ranks);
  if (files * ranks !== 0 && files !== ranks) return [];
  return Array.from(
    { length: Math.max(0, steps - 1) },
    (_, step) => from + ((to - from) / steps) * (step + 1),
  );
}

/** The knight, bishop, rook or queen on `from` attacks `to`. */
export const pieceAttacks: MoveRule = (from, to) => {
  const { files, ranks } = offset(from, to);
  if (files * ranks === 2) return holds(from, 'knight');
  if (from === to || (files * ranks !== 0 && files !== ranks)) return FALSE;
  return allOf(holds(from, files === ranks ? 'bishop' : 'rook', 'queen'), ...between(from, to).map(empty));
};

/** By how a move changes the file, and then the rank: down, not at all, or up. */
const HEADINGS = [
  ['sw', 'w', 'nw'],
  ['s', '', 'n'],
  ['se', 'e', 'ne'],
];

function seesAlong(heading: string): MoveRule {
  return (from, to) => {
    const { files, ranks } = offset(from, to);
    const [east, north] = [fileOf, rankOf].map((lineOf) => 1 + Math.sign(lineOf(to) - lineOf(from)));
    const isInLine = HEADINGS[east][north] === heading && (files * ranks === 0 || files === ranks);
    return isInLine ? allOf(...between(from, to).map(empty)) : FALSE;
  };
}

/** The ways in which one square sees another, whatever stands on the two. */
export const SIGHTS: readonly (readonly [name: string, sees: MoveRule])[] = [
  ...HEADINGS.flat().flatMap((heading) =>
    heading === '' ? [] : [[`ray_${heading}`, seesAlong(heading)] as const],
  ),
  ['knight', (from, to) => (offset(from, to).files * offset(from, to).ranks === 2 ? TRUE : FALSE)],
];

export const isKingStep = (from: number, to: number): boolean => {
  const { files, ranks } = offset(from, to);
  return Math.max(files, ranks) === 1;
};

export const kingAttacks: MoveRule = (from, to) => (isKingStep(from, to) ? holds(from, 'king') : FALSE);

/** A pawn for which `to` lies ahead. */
const pawnFacing: MoveRule = (from, to) =>
  allOf(holds(from, 'pawn'), to > from ? not(black(from)) : black(from));

export const pawnAttacks: MoveRule = (from, to) => {
  const { files, ranks } = offset(from, to);
  return files === 1 && ranks === 1 ? pawnFacing(from, to) : FALSE;
};

export const attacks: MoveRule = (from, to) =>
  anyOf(pieceAttacks(from, to), pawnAttacks(from, to), kingAttacks(from, to));

const pawnPushes: MoveRule = (from, to) => {
  const { files, ranks } = offset(from, to);
  const isDoubleStep = ranks === 2 && rankOf(from) === (to > from ? 1 : 6);
  if (files !== 0 || (ranks !== 1 && !isDoubleStep)) return FALSE;
  return allOf(pawnFacing(from, to), ...[...between(from, to), to].map(empty));
};

/** The opponent of the side to move has just passed this square with a pawn. */
export function isEnPassant(square: number): string {
  const turn = { 5: not('position_turn'), 2: 'position_turn' }[rankOf(square)] ?? FALSE;
  const file = `(position_rights_enPassant_file == 3'd${fileOf(square)})`;
  return allOf(turn, 'position_rights_enPassant_possible', file);
}

export const pawnMoves: MoveRule = (from, to) =>
  anyOf(pawnPushes(from, to), allOf(pawnAttacks(from, to), anyOf(theirs(to), isEnPassant(to))));

export const castles: MoveRule = (from, to) =>
  CASTLES.find((castling) => castling.from === from && castling.to === to)?.input ?? FALSE;
