import { START_FEN } from '../../../machine/chess/fen.ts';

export const EXAMPLES: readonly (readonly [title: string, fen: string])[] = [
  ['A few pieces', '3r2k1/5ppp/1p3n2/3p4/8/1BN5/5PPP/3Q2K1 w - - 0 1'],
  ['Start position', START_FEN],
  ['Italian game', 'r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4'],
  ['Every special move', 'r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1'],
  ['In check', '4k3/8/8/b7/8/5N2/1P2B3/R3K3 w Q - 0 1'],
  ['En passant, pinned', '8/8/8/K2pP2r/8/8/8/4k3 w - d6 0 1'],
  ['Smothered mate in two', '5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1'],
  ['Kiwipete', 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'],
  ['218 moves', '3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1'],
];
