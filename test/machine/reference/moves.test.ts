import { Chess } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { formatFen, parseFen, START_FEN } from '../../../src/machine/chess/fen.ts';
import { engineOf, KIWIPETE, MOST_MOVES, somePositions } from './support.ts';

const engine = engineOf();
const movesOf = (fen: string, by = engine) => by.run({ kind: 'moves', position: parseFen(fen) }).moves;

describe('perft', () => {
  // The counts are those of the Chess Programming Wiki's "Perft Results" and of Martin Sedlak's edge cases.
  it.each([
    [START_FEN, 0, 1],
    [START_FEN, 4, 197_281],
    [KIWIPETE, 3, 97_862],
    ['8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -', 5, 674_624],
    ['r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -', 4, 422_333],
    ['rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -', 3, 62_379],
    ['r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -', 3, 89_890],
    ['3k4/3p4/8/K1P4r/8/8/8/8 b - -', 6, 1_134_888],
    ['8/8/1k6/2b5/2pP4/8/5K2/8 b - d3', 6, 1_440_467],
    ['r3k2r/1b4bq/8/8/8/8/7B/R3K2R w KQkq -', 4, 1_274_206],
    ['8/P1k5/K7/8/8/8/8/8 w - -', 6, 92_683],
  ])('of %s to depth %i is %i', (fen, depth, leaves) => {
    const result = engine.run({ kind: 'perft', position: parseFen(fen), depth });
    expect(result).toEqual({ status: 'done', leaves, movesMade: null, cycles: null });
  });

  it('stops when asked', () => {
    let polls = 0;
    const job = { kind: 'perft', position: parseFen(START_FEN), depth: 20 } as const;
    expect(engine.run(job, { shouldAbort: () => ++polls > 2 }).status).toBe('aborted');
    expect(polls).toBe(3);
  });

  it('refuses a depth past the stack', () => {
    const job = { kind: 'perft', position: parseFen(START_FEN), depth: 64 } as const;
    expect(() => engine.run(job)).toThrow('from 0 to 63, not 64');
  });
});

describe('legal moves', () => {
  it('are those of chess.js', () => {
    for (const fen of somePositions(1, 400).map(formatFen)) {
      const expected = new Chess(fen).moves({ verbose: true }).map(({ lan }) => lan);
      expect(movesOf(fen).toSorted(), fen).toEqual(expected.sort());
    }
  });

  it.each([
    [MOST_MOVES, 218],
    ['4k3/8/8/8/8/8/8/RN2K3 w Q -', 15],
    ['4k3/8/8/8/8/8/8/4KR2 w K -', 13],
  ])('of %s number %i', (fen, count) => {
    expect(new Set(movesOf(fen)).size).toBe(count);
  });
});

describe('move order', () => {
  it.each([
    [
      'the greater victim, then the lesser aggressor',
      '7k/8/8/1r1q4/2P5/2N5/7K/3R4 w - -',
      'c4d5 c3d5 d1d5 c4b5 c3b5',
    ],
    ['the lower square in a tie', '7k/8/8/1p1p4/P1P1P3/8/8/K7 w - -', 'a4b5 c4b5 c4d5 e4d5 a1b1'],
    ['promotions from the queen down', '1r5k/P7/8/8/8/8/8/K7 w - -', 'a7b8q a7b8r a7b8b a7b8n a1a2 a7a8q'],
    ['en passant as a move to an empty square', '7k/8/8/3pP3/8/8/8/K7 w - d6', 'a1b1 a1a2 a1b2 e5d6 e5e6'],
    ["castling as the king's move", '4k3/8/8/8/8/8/8/4K2R w K -', 'e1d1 h1f1 e1f1 h1g1 e1g1'],
    ['the same squares first for Black', 'k7/8/8/8/8/8/8/7K b - -', 'a8a7 a8b7 a8b8'],
  ])('puts %s', (_, fen, first) => {
    expect(movesOf(fen).slice(0, first.split(' ').length).join(' ')).toBe(first);
  });

  it("follows a design's own rule", () => {
    const priority = {
      victim: ({ square }: { square: string }) => (square === 'f3' ? 254 : 0),
      aggressor: ({ piece }: { piece: string }) => (piece === 'knight' ? 254 : 0),
    };
    const moves = movesOf(START_FEN, engineOf({ parts: { priority } }));
    expect(moves.slice(0, 4)).toEqual(['g1f3', 'f2f3', 'b1a3', 'a2a3']);
  });
});
