/** The openings of a match that names none: well-known lines, and then the same with quiet moves added. */
import { START_POSITION } from '../../../machine/chess/fen.ts';
import { type GameLine, repetitionKey } from '../../../machine/chess/game.ts';
import { BISHOP, colourOf, EMPTY, KIND_MASK, opponentOf } from '../../../machine/chess/pieces.ts';
import type { Position } from '../../../machine/chess/position.ts';
import type { Random } from '../../../machine/chess/random.ts';
import {
  attackers,
  formatUci,
  isCapture,
  legalMoves,
  type Move,
  play,
} from '../../../machine/chess/rules.ts';
import { parseSan } from '../../../machine/chess/san.ts';
import { SQUARES } from '../../../machine/chess/squares.ts';

/** Each ends with material level and nothing hanging. */
export const STOCK_LINES: readonly string[] = [
  'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 d6',
  'e4 e5 Nf3 Nc6 Bb5 Nf6 d3 d6',
  'e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6',
  'e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7',
  'e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5 Nb3 Bb6',
  'e4 e5 Nf3 Nc6 Nc3 Nf6 g3 Bc5',
  'e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5',
  'e4 e5 Nf3 d6 d4 exd4 Nxd4 Nf6 Nc3 Be7',
  'e4 e5 Nc3 Nf6 Bc4 Nc6 d3 Bb4',
  'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6',
  'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6',
  'e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7',
  'e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7',
  'e4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7',
  'e4 c5 c3 d5 exd5 Qxd5 d4 Nf6 Nf3 e6',
  'e4 e6 d4 d5 e5 c5 c3 Nc6',
  'e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7',
  'e4 e6 d4 d5 Nd2 dxe4 Nxe4 Nd7',
  'e4 c6 d4 d5 e5 Bf5 Nf3 e6',
  'e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6',
  'e4 c6 d4 d5 exd5 cxd5 Bd3 Nc6 c3 Nf6',
  'e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6',
  'e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7',
  'e4 g6 d4 Bg7 Nc3 d6 Be3 a6',
  'e4 Nf6 e5 Nd5 d4 d6 Nf3 g6',
  'd4 d5 c4 e6 Nc3 Nf6 Bg5 Be7',
  'd4 d5 c4 e6 Nc3 Nf6 cxd5 exd5',
  'd4 d5 c4 c6 Nf3 Nf6 e3 Bf5',
  'd4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7',
  'd4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5',
  'd4 d5 Bf4 Nf6 e3 c5 c3 Nc6',
  'd4 d5 Nf3 Nf6 e3 e6 Bd3 c5',
  'd4 Nf6 c4 e6 Nc3 Bb4 e3 O-O',
  'd4 Nf6 c4 e6 Nf3 b6 g3 Bb7',
  'd4 Nf6 c4 e6 g3 d5 Bg2 Be7',
  'd4 Nf6 c4 e6 Nf3 Bb4+ Bd2 Qe7',
  'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6',
  'd4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7',
  'd4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6',
  'd4 Nf6 Nf3 g6 Bg5 Bg7 Nbd2 d5',
  'd4 f5 g3 Nf6 Bg2 g6 Nf3 Bg7',
  'd4 e6 c4 f5 g3 Nf6 Bg2 d5',
  'c4 e5 Nc3 Nf6 Nf3 Nc6 g3 Bb4',
  'c4 e5 Nc3 Nc6 g3 g6 Bg2 Bg7',
  'c4 c5 Nf3 Nf6 Nc3 Nc6 g3 g6',
  'c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7',
  'Nf3 d5 g3 Nf6 Bg2 c6 O-O Bg4',
  'Nf3 d5 c4 e6 b3 Nf6 Bb2 Be7',
  'b3 e5 Bb2 Nc6 e3 Nf6',
  'f4 d5 Nf3 g6 e3 Bg7',
];

function attackedMen({ board }: Position): number[] {
  return SQUARES.filter(
    (square) =>
      board[square] !== EMPTY && attackers(board, square, opponentOf(colourOf(board[square]))).length > 0,
  );
}

/** A move of a pawn or a minor piece that takes nothing, and after which no further man of either side is attacked. */
function quietMove(position: Position, random: Random): Move | null {
  const attacked = attackedMen(position);
  const moves = legalMoves(position).filter(
    (move) => (position.board[move.from] & KIND_MASK) <= BISHOP && !isCapture(position, move),
  );
  while (moves.length > 0) {
    const [move] = moves.splice(random.below(moves.length), 1);
    if (attackedMen(play(position, move)).every((square) => attacked.includes(square))) return move;
  }
  return null;
}

/** Endless, and no two reach the same position. */
export function* stockOpenings(lines: readonly string[], random: Random): Generator<GameLine, never> {
  const seen = new Set<string>();
  for (let index = 0, added = 0; ;) {
    let position = START_POSITION;
    const moves: string[] = [];
    const make = (move: Move): void => {
      moves.push(formatUci(move));
      position = play(position, move);
    };
    for (const san of lines[index % lines.length].split(' ')) make(parseSan(position, san));
    for (let ply = 0; ply < added; ply++) {
      const move = quietMove(position, random);
      if (move) make(move);
    }
    const key = repetitionKey(position);
    if (seen.has(key)) added += 2;
    else {
      seen.add(key);
      yield { start: START_POSITION, moves };
      added = ++index < lines.length ? 0 : 2;
    }
  }
}
