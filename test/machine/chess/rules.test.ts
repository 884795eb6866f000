import { Chess } from 'chess.js';
import { describe, expect, test } from 'vitest';
import { formatFen, parseFen } from '../../../src/machine/chess/fen.ts';
import type { Position } from '../../../src/machine/chess/position.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import * as rules from '../../../src/machine/chess/rules.ts';
import { formatSan, parseSan, uciToSan } from '../../../src/machine/chess/san.ts';

function sample(seed: number, count: number) {
  const positions = randomPositions(seed);
  return Array.from({ length: count }, () => positions.next().value);
}

function perft(position: Position, depth: number): number {
  if (depth === 0) return 1;
  return rules
    .legalMoves(position)
    .reduce((sum, move) => sum + perft(rules.play(position, move), depth - 1), 0);
}

describe('the rules', () => {
  test.each([
    ['r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -', 2, 2039],
    ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -', 3, 2812],
    ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -', 3, 9467],
    ['3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -', 1, 218],
    ['4k3/8/8/8/8/8/8/RN2K3 w Q -', 1, 15],
  ])('%s has the published count at depth %i', (fen, depth, leaves) => {
    expect(perft(parseFen(fen), depth)).toBe(leaves);
  });

  test('moves, their names and the positions after them equal those of chess.js', () => {
    // chess.js writes an en-passant square only if a capture is legal.
    const withoutEnPassant = (fen: string) => fen.split(' ').toSpliced(3, 1).join(' ');
    for (const position of sample(1, 200)) {
      const fen = formatFen(position);
      const theirs = new Chess(fen).moves({ verbose: true });
      const ours = rules.legalMoves(position).map((move) => {
        const after = withoutEnPassant(formatFen(rules.play(position, move)));
        return `${rules.formatUci(move)} ${formatSan(position, move)} ${after}`;
      });
      const expected = theirs.map(({ lan, san, after }) => `${lan} ${san} ${withoutEnPassant(after)}`);
      expect(ours.sort(), fen).toEqual(expected.sort());
      expect(theirs.map(({ san }) => rules.formatUci(parseSan(position, san)))).toEqual(
        theirs.map(({ lan }) => lan),
      );
    }
  });
});

describe('SAN', () => {
  const position = parseFen('6k1/1P6/8/3pP3/8/1N3N2/8/R3K2R w KQ d6');

  test.each([
    ['0-0', 'e1g1'],
    ['O-O-O!?', 'e1c1'],
    ['b8Q', 'b7b8q'],
    ['b8=n+', 'b7b8n'],
    ['b7b8R', 'b7b8r'],
    ['exd6e.p.', 'e5d6'],
    ['Nf3-d4', 'f3d4'],
    ['b3d4', 'b3d4'],
    ['♘bd2', 'b3d2'],
  ])('%s is %s', (text, uci) => {
    expect(rules.formatUci(parseSan(position, text))).toBe(uci);
  });

  test.each([
    ['Nd4', 'is ambiguous'],
    ['b8', 'is ambiguous'],
    ['d6', 'is not a legal move for white'],
    ['e6=Q', 'is not a legal move'],
    ['Sf3', 'is not a move'],
  ])('%s %s', (text, cause) => {
    expect(() => parseSan(position, text)).toThrow(`"${text}" ${cause}`);
  });

  test('an illegal move keeps its UCI name', () => {
    expect(['b7b8Q', 'a1h8', 'zzzz'].map((uci) => uciToSan(position, uci))).toEqual([
      'b8=Q+',
      'a1h8',
      'zzzz',
    ]);
  });
});

describe('randomPositions', () => {
  const positions = sample(2, 600);

  test('follow from the seed', () => {
    expect(sample(2, 20)).toEqual(positions.slice(0, 20));
    expect(sample(3, 20)).not.toEqual(positions.slice(0, 20));
  });

  test('pass every check of a FEN unchanged', () => {
    expect(positions.map((position) => parseFen(formatFen(position)))).toEqual(positions);
  });

  const offers = (test: (position: Position, move: rules.Move) => boolean) => (position: Position) =>
    rules.legalMoves(position).some((move) => test(position, move));
  const checks = ({ board, turn }: Position) => rules.checkers(board, turn).length;
  const hasPin = (position: Position) =>
    position.board.some((piece, square) => {
      const isOwnMan = piece !== 0 && piece % 8 !== 6 && piece >= 8 === (position.turn === 'black');
      return isOwnMan && checks({ ...position, board: position.board.with(square, 0) }) > checks(position);
    });

  test.each([
    ['en passant', 0.1, offers(rules.isEnPassant)],
    ['castling', 0.1, offers(rules.isCastling)],
    ['promotions', 0.1, offers((_, move) => move.promotion !== 0)],
    ['pins', 0.1, hasPin],
    ['checks', 0.1, rules.isInCheck],
    ['double checks', 0.01, (position: Position) => checks(position) === 2],
    ['Black to move', 0.4, ({ turn }: Position) => turn === 'black'],
  ])('are rich in %s', (_, share, has) => {
    expect(positions.filter(has).length / positions.length).toBeGreaterThan(share);
  });
});
