export const COLOURS = ['white', 'black'] as const;
export type Colour = (typeof COLOURS)[number];

/** In rising order of value. */
export const PIECE_KINDS = ['pawn', 'knight', 'bishop', 'rook', 'queen', 'king'] as const;
export type PieceKind = (typeof PIECE_KINDS)[number];

/** A square's contents in four bits: the kind in bits 0-2 (0 empty, 1 pawn ... 6 king), black in bit 3. */
export type PieceCode = number;

export const EMPTY = 0;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;
export const KIND_MASK = 7;
export const BLACK_PIECE = 8;

export function pieceCode(colour: Colour, kind: PieceKind): PieceCode {
  return PIECE_KINDS.indexOf(kind) + 1 + (colour === 'black' ? BLACK_PIECE : 0);
}

export function opponentOf(colour: Colour): Colour {
  return colour === 'white' ? 'black' : 'white';
}

/** The colour of a piece; `piece` must not be empty. */
export function colourOf(piece: PieceCode): Colour {
  return piece & BLACK_PIECE ? 'black' : 'white';
}

const LETTERS_BY_CODE = '.PNBRQK..pnbrqk';

/** As in a FEN: capitals for White, and a dot for an empty square. */
export function pieceLetter(piece: PieceCode): string {
  return LETTERS_BY_CODE[piece];
}

/** The piece that a FEN's letter stands for, or null. */
export function pieceOfLetter(letter: string): PieceCode | null {
  const piece = LETTERS_BY_CODE.indexOf(letter);
  return piece > EMPTY ? piece : null;
}
