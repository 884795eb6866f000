import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { formatFen, parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { endingOf, hasInsufficientMaterial, positionsOf } from '../../../src/machine/chess/game.ts';
import { Random } from '../../../src/machine/chess/random.ts';
import { formatUci, legalMoves, play } from '../../../src/machine/chess/rules.ts';

const after = (fen: string, moves: string) =>
  positionsOf({ start: parseFen(fen), moves: moves.split(' ').filter(Boolean) });
const KNIGHTS = 'g1f3 g8f6 f3g1 f6g8';
const KINGS = 'e8e7 e1e2 e7e8 e2e1';
const FAR_KINGS = 'h8g8 h1g1 g8h8 g1h1';

test.each([
  ['the start', START_FEN, '', null],
  ["fool's mate", START_FEN, 'f2f3 e7e5 g2g4 d8h4', 'checkmate'],
  ['a stalemate', '7k/8/5K2/6Q1/8/8/8/8 w - -', 'g5g6', 'stalemate'],
  ['a second time', START_FEN, KNIGHTS, null],
  ['a third time', START_FEN, `${KNIGHTS} ${KNIGHTS}`, 'repetition'],
  ['a third time with a castling right lost', '4k3/8/8/8/8/8/8/4K2R b K -', `${KINGS} ${KINGS}`, null],
  [
    'an en-passant square with no taker',
    '4k3/8/8/8/8/8/P7/4K3 w - -',
    `a2a4 ${KINGS} ${KINGS}`,
    'repetition',
  ],
  ['an en-passant capture that was legal', '4k3/8/8/8/1p6/8/P7/4K3 w - -', `a2a4 ${KINGS} ${KINGS}`, null],
  [
    'a pinned pawn that could take along the pin',
    '7k/8/8/8/3p4/8/1BP5/7K w - -',
    `c2c4 ${FAR_KINGS} ${FAR_KINGS}`,
    null,
  ],
  [
    'a pinned pawn that could not take',
    '7k/8/8/8/3p4/8/1B2P3/7K w - -',
    `e2e4 ${FAR_KINGS} ${FAR_KINGS}`,
    'repetition',
  ],
  ['the 99th ply', '4k3/8/8/8/8/8/8/4K2R w - - 98 90', 'h1h2', null],
  ['the 100th ply', '4k3/8/8/8/8/8/8/4K2R w - - 99 90', 'h1h2', 'fifty moves'],
  ['mate on the 100th ply', '8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113', 'g3h3', 'checkmate'],
  ['the last pawn taken', '4k3/8/8/8/8/8/4p3/4K3 w - -', 'e1e2', 'insufficient material'],
])('the ending after %s', (_, fen, moves, ending) => {
  expect(endingOf(after(fen, moves))).toBe(ending);
});

test.each([
  ['4k3/8/8/8/8/8/8/4KN2', true],
  ['4k3/8/8/8/8/8/8/4KB2', true],
  ['2b1k3/8/8/8/8/8/8/3BKB2', true],
  ['4kb2/8/8/8/8/8/8/4KB2', false],
  ['4kn2/8/8/8/8/8/8/4KN2', false],
  ['4k3/8/8/8/8/8/8/3NKN2', false],
  ['4k3/8/8/8/8/8/P7/4K3', false],
])('whether %s is dead', (board, isDead) => {
  expect(hasInsufficientMaterial(parseFen(`${board} w - -`))).toBe(isDead);
});

test('an illegal move is named with its position', () => {
  expect(() => after(START_FEN, 'e2e5')).toThrow(`e2e5 is not a legal move in ${START_FEN}.`);
});

function oracleEnding(chess: Chess) {
  if (chess.isCheckmate()) return 'checkmate';
  if (chess.isStalemate()) return 'stalemate';
  if (chess.isInsufficientMaterial()) return 'insufficient material';
  if (chess.isDrawByFiftyMoves()) return 'fifty moves';
  return chess.isThreefoldRepetition() ? 'repetition' : null;
}

test('random games end when and as chess.js says', () => {
  const starts = [
    'k7/8/1K6/8/8/8/8/2Q5 w - - 94 1',
    'k7/2K5/8/1P6/8/8/8/8 b - - 0 1',
    'k1b5/1p1p4/1P1P4/8/8/1p1p4/1P1P4/K1B5 w - - 0 1',
    '8/8/8/8/8/1k6/1P6/K7 b - - 0 1',
  ];
  const random = new Random(5);
  const seen = new Set<string | null>();
  for (let game = 0; game < 48; game++) {
    const fen = starts[game % 2 === 0 ? 0 : 1 + (game % 3)];
    const [chess, positions] = [new Chess(fen), [parseFen(fen)]];
    for (let ending = null; ending === null && positions.length < 10;) {
      const last = positions[positions.length - 1];
      const move = random.pick(legalMoves(last));
      chess.move(formatUci(move));
      positions.push(play(last, move));
      ending = endingOf(positions);
      expect(ending, formatFen(last)).toBe(oracleEnding(chess));
      seen.add(ending);
    }
  }
  expect(seen).toEqual(
    new Set([null, 'checkmate', 'stalemate', 'insufficient material', 'fifty moves', 'repetition']),
  );
});
