import { expect, test } from 'vitest';
import { parseFen, START_POSITION } from '../../../src/machine/chess/fen.ts';
import { randomPositions } from '../../../src/machine/chess/randomPositions.ts';
import { CAPABILITIES } from '../../../src/machine/protocol/codes.ts';
import { jobProblem } from '../../../src/machine/protocol/jobProblem.ts';
import type { Job } from '../../../src/machine/protocol/jobs.ts';

const hello = {
  protocol: 1,
  hash: '',
  capabilities: CAPABILITIES,
  cores: 1,
  bufferBytes: 112,
  maxDepth: 31,
  counterBits: 48,
};
const search = (change: object) => ({ kind: 'search', position: START_POSITION, depth: 1, ...change }) as Job;
const position = (change: object) => ({ position: { ...START_POSITION, ...change } });
const withPiece = (square: number, piece: number) =>
  position({ board: START_POSITION.board.with(square, piece) });

test('sound jobs pass, up to every limit', () => {
  const limits = { depth: 31, alpha: -32767, beta: 32767, rootPly: 255, nodeLimit: 2 ** 53 - 1 };
  expect(jobProblem(search({ ...limits, history: new Array(27).fill('g1f3') }), hello)).toBeNull();
  const positions = randomPositions(1);
  for (let count = 0; count < 200; count++) {
    expect(jobProblem({ kind: 'moves', position: positions.next().value }, hello)).toBeNull();
  }
});

test.for([
  [{ kind: 'think' }, 'this design does moves, evaluate, perft, search, query, but not think'],
  [{ depth: 32 }, 'the depth must be a whole number from 0 to 31, not 32'],
  [{ kind: 'perft', depth: -1 }, 'the depth must be a whole number from 0 to 31, not -1'],
  [{ depth: '3' }, 'the depth must be a whole number from 0 to 31, not "3"'],
  [{ alpha: -Infinity }, 'alpha must be a whole number from -32767 to 32767, not -Infinity'],
  [{ beta: 0.5 }, 'beta must be a whole number from -32767 to 32767, not 0.5'],
  [{ alpha: 5, beta: 5 }, 'alpha (5) must be below beta (5)'],
  [{ rootPly: 256 }, 'the root ply must be a whole number from 0 to 255, not 256'],
  [{ nodeLimit: 0 }, 'the node limit must be a whole number from 1 to 9007199254740991, not 0'],
  [{ history: ['Nf3'] }, '"Nf3" in the history is not a move in UCI notation'],
  [{ history: new Array(28).fill('g1f3') }, 'with its history it takes 114 bytes, and the core holds 112'],
  [{ position: 'a FEN' }, 'its position must have a board of 64 squares'],
  [position({ turn: 'w' }), 'the side to move must be "white" or "black"'],
  [
    position({ halfmoveClock: -1 }),
    'the halfmove clock must be a whole number from 0 to 9007199254740991, not -1',
  ],
  [position({ enPassant: 'e6' }), 'no pawn has just passed the en-passant square e6'],
  [withPiece(20, 7), 'e3 holds 7, which is not the code of a piece'],
  [withPiece(20, 17), 'e3 holds 17, which is not the code of a piece'],
  [withPiece(1, 1), 'a pawn stands on b1'],
  [withPiece(60, 0), 'each side must have one king'],
  [withPiece(20, 2), 'a side has more than 16 men'],
  [withPiece(56, 0), 'a castling right needs the king on e8 and a rook on a8'],
  [
    { position: { ...parseFen('4k3/8/8/8/8/8/4R3/4K3 b - -'), turn: 'white' } },
    'the side not to move is in check',
  ],
] as const)('%j is refused', ([change, problem]) => {
  expect(jobProblem(search(change), hello)).toBe(problem);
});
