import { describe, expect, test } from 'vitest';
import { diagram } from '../../../src/machine/chess/diagram.ts';
import { formatFen, parseFen, START_FEN, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { mirror } from '../../../src/machine/chess/mirror.ts';
import { pieceCode } from '../../../src/machine/chess/pieces.ts';

const BOARD = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';

describe('parseFen', () => {
  test('numbers the squares from a1 and the rights as KQkq', () => {
    const position = parseFen('r3k3/8/8/8/3pP3/8/8/4K2R b Kq e3 0 41');
    expect(position.board[7]).toBe(pieceCode('white', 'rook'));
    expect(position.board[60]).toBe(pieceCode('black', 'king'));
    expect(position).toMatchObject({ turn: 'black', castling: 0b1001, enPassant: 'e3', fullmoveNumber: 41 });
  });

  test.each([
    `${BOARD} w KQkq -`,
    `${BOARD} w KQkq - 0`,
    `${BOARD} w KQkq - 0 0`,
    `${BOARD} W qkQK - 0 1`,
    `"${START_FEN}"`,
    `' ${START_FEN} '`,
    `“${START_FEN}”`,
    ` ${BOARD}\tw  KQkq\u00a0-\t0 1\n`,
  ])('reads %j as the start position', (text) => {
    expect(formatFen(parseFen(text))).toBe(START_FEN);
  });

  test.each([
    ['4k3/8/8/8/8/8/8/4KR2 w K -', '-', 'the castling right "K" is dropped: there is no white rook on h1'],
    ['r2k4/8/8/8/8/8/8/4K2R w Kq -', 'K', 'the castling right "q" is dropped: there is no black king on e8'],
  ])('drops a castling right of %s, with a warning', (text, rights, warning) => {
    const warnings: string[] = [];
    expect(formatFen(parseFen(text, (message) => warnings.push(message))).split(' ')[2]).toBe(rights);
    expect(warnings).toEqual([warning]);
  });

  test.each([
    ['no pawn to take', '4k3/8/8/3P4/8/8/8/4K3 w - e6'],
    ['a piece in place of the pawn', '4k3/8/8/3Pn3/8/8/8/4K3 w - e6'],
    ['a piece on the square', '4k3/8/4n3/3Pp3/8/8/8/4K3 w - e6'],
    ["a piece on the pawn's home", '4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6'],
    ["the mover's own rank", '4k3/8/8/8/8/8/3Pp3/K7 w - e3'],
  ])('drops an en-passant square with %s', (_, text) => {
    expect(parseFen(text).enPassant).toBeNull();
  });

  test.each([
    ['', 'the FEN is empty'],
    ['8/8/8/8/8/8/8/4K3 w - -', 'Black has no king'],
    ['4k3/8/8/8/8/8/8/K3K3 w - -', 'White has 2 kings'],
    ['4k2P/8/8/8/8/8/8/4K3 w - -', 'a pawn stands on a back rank, at h8'],
    ['4k3/8/8/8/8/8/8/p3K3 w - -', 'a pawn stands on a back rank, at a1'],
    ['4k3/8/8/8/8/8/4R3/4K3 w - -', 'the side not to move, Black, is in check from e2'],
    ['8/8/8/8/8/8/8/3kK3 b - -', 'the side not to move, White, is in check from d1'],
    [`${BOARD} w GBgb -`, 'Chess960'],
    ['4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -', 'White has 9 pawns'],
    ['rnbqkbnr/pppppppp/n7/8/8/8/8/4K3 w - -', 'Black has 17 men'],
    ['4k3/8/8/8/8/8/4K3 w - -', 'has 7'],
    ['4k3/8/8/8/8/8/7/4K3 w - -', 'rank 2, "7", has 7 squares'],
    ['4k3/8/8/3x4/8/8/8/4K3 w - -', 'rank 5 has "x"'],
    ['4k3/8/8/3.4/8/8/8/4K3 w - -', 'rank 5 has "."'],
    ['4k3/8/8/3\x1b4/8/8/8/4K3 w - -', 'rank 5 has "\\x1b"'],
    [BOARD, '4 to 6 fields'],
    [`${START_FEN} 7`, '4 to 6 fields'],
    [`${BOARD} x KQkq -`, 'the side to move must be "w" or "b"'],
    [`${BOARD} w KX -`, 'the castling rights must be'],
    [`${BOARD} w KQkq e4`, 'the en-passant square must be'],
    [`${BOARD} w KQkq - -1 1`, 'the halfmove clock must be'],
    [`${BOARD} w KQkq - 0 1.5`, 'the move number must be'],
  ])('refuses %j: %s', (text, cause) => {
    expect(() => parseFen(text)).toThrow(cause);
  });
});

test('mirror changes over the colours, the rights and the en-passant square', () => {
  const mirrored = mirror(parseFen('r3k3/8/8/8/3pP3/8/8/4K2R b Kq e3 0 41'));
  expect(formatFen(mirrored)).toBe('4k2r/8/8/3Pp3/8/8/8/R3K3 w Qk e6 0 41');
});

test("a diagram shows the board from White's side", () => {
  const lines = diagram(START_POSITION).split('\n');
  expect([lines[0], lines[4], lines[7], lines[8]]).toEqual([
    '8  r n b q k b n r',
    '4  . . . . . . . .',
    '1  R N B Q K B N R',
    '   a b c d e f g h   white to move',
  ]);
});
