/** The positions that co-simulation uses when it is given none. Its tests hold each name to its word. */
import { parseFen, START_FEN } from '../../machine/chess/fen.ts';
import { mirror } from '../../machine/chess/mirror.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';

type Entries = Readonly<Record<string, string>>;

const OPENINGS_AND_ENDINGS: Entries = {
  'start position': START_FEN,
  'Ruy Lopez, closed': 'r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9',
  'Two Knights, Traxler': 'r1bqk2r/pppp1Npp/2n2n2/2b1p3/2B1P3/8/PPPP1PPP/RNBQK2R b KQkq - 0 5',
  'Sicilian, Najdorf': 'rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6',
  'French, Winawer': 'rnbqk1nr/pp3ppp/4p3/2ppP3/3P4/P1P5/2P2PPP/R1BQKBNR b KQkq - 0 6',
  "Queen's Gambit Declined": 'rnbq1rk1/ppp1bppp/4pn2/3p2B1/2PP4/2N1P3/PP3PPP/R2QKBNR w KQ - 1 6',
  "King's Indian, classical": 'r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 w - - 1 9',
  "Morphy's opera game, before Qb8+": '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16',
  'Lucena position': '1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1',
  'Philidor position': '4k3/R7/1r6/3KP3/8/8/8/8 b - - 0 1',
  "Réti's pawn study": '7K/8/k1P5/7p/8/8/8/8 w - - 0 1',
  'Saavedra position': '8/2P5/8/8/3r4/8/2K5/k7 w - - 0 6',
  'bishop and knight against king': '8/8/8/4k3/8/8/8/KBN5 w - - 0 1',
  '218 legal moves': '3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1',
};

/** Each has White to move, and is also used with the colours changed over. */
const RULES: Entries = {
  'castling on either side': 'r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq - 0 1',
  'castling with no right': 'r3k2r/8/8/8/8/8/8/R3K2R w kq - 0 1',
  'castling out of check': '4k3/4r3/8/8/8/8/8/R3K2R w KQ - 0 1',
  'castling through check': '3rkr2/8/8/8/8/8/8/R3K2R w KQ - 0 1',
  'castling into check': '2r1k1r1/8/8/8/8/8/8/R3K2R w KQ - 0 1',
  'castling blocked by knights': '4k3/8/8/8/8/8/8/RN2K1NR w KQ - 0 1',
  'castling blocked by enemies': '4k3/8/8/8/8/8/8/R2bKb1R w KQ - 0 1',
  'castling with the rooks attacked': '1r2k2r/8/8/8/8/8/8/R3K2R w KQk - 0 1',
  'en passant from either side': '4k3/5p2/8/2PpP1P1/8/8/8/4K3 w - d6 0 1',
  'en passant pinned along the rank': '7k/8/8/K2pP2r/8/8/8/8 w - d6 0 1',
  'en passant that opens a diagonal': '7k/5b2/8/3pP3/8/1K6/8/8 w - d6 0 1',
  'en passant by a pinned pawn': '4r2k/8/8/2PpP3/8/8/8/4K3 w - d6 0 1',
  'en passant out of check': '7k/8/8/3pP3/4K3/8/8/8 w - d6 0 1',
  'promotions, with and without capture': 'r1n1k3/1P6/8/8/8/8/6p1/4K2R w Kq - 0 1',
  'pins on a file, a rank and a diagonal': '4r3/7k/8/b7/8/4N3/3B4/4K1Rq w - - 0 1',
  'check, to take, block or flee': '4k3/8/8/8/1b6/P7/2P5/1N2K3 w - - 0 1',
  'double check': '4r1k1/8/8/8/8/5n2/6B1/3QK3 w - - 0 1',
  'mate in one': '6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1',
  checkmate: '6k1/8/8/8/8/8/5PPP/r5K1 w - - 0 1',
  stalemate: '8/8/8/8/8/1qk5/8/K7 w - - 0 1',
  'fifty moves, a draw': '7k/8/8/8/8/8/1R6/K7 w - - 99 113',
  'fifty moves, outranked by mate': '8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113',
  'passed, doubled and isolated pawns': '6k1/5ppp/1P6/3P4/8/3P2P1/5P1P/6K1 w - - 0 1',
  'bishop pair and open files, against an exposed king': '1n3k2/1p1p4/8/8/8/1B6/1B3PPP/3RR1K1 w - - 0 1',
};

function withBothColours([name, fen]: [string, string]): PositionRecord[] {
  const position = parseFen(fen);
  return [
    { id: `${name} (White)`, position },
    { id: `${name} (Black)`, position: mirror(position) },
  ];
}

export const SUITE: readonly PositionRecord[] = [
  ...Object.entries(OPENINGS_AND_ENDINGS).map(([id, fen]) => ({ id, position: parseFen(fen) })),
  ...Object.entries(RULES).flatMap(withBothColours),
];
