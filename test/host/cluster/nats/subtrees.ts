/** The cluster does not look into a subtree or its result, but for the key. */
import type { Subtree, SubtreeResult } from '../../../../src/host/engine/subtree.ts';
import { START_FEN } from '../../../../src/machine/chess/fen.ts';

export const FINISHED: SubtreeResult = { finished: true, score: 17, nodes: 1000 };

export function subtreeOf(key: number): Subtree {
  const root = { key, fen: START_FEN, moves: [], afterPass: false, ply: 0 };
  return {
    ...root,
    depth: 3,
    alpha: 0,
    beta: 1,
    nodeLimit: null,
    coreDepth: null,
    off: [],
    game: 0,
    search: 0,
  };
}
