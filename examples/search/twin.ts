import { INFINITE_SCORE, MATE, type SearchNode } from 'cassius';

/** The search of controller.ts, in software. */
export function plainSearch(node: SearchNode): number {
  const { depth, beta } = node;
  if (depth === 0) return node.evaluate();

  const moves = node.moves();
  if (moves.length === 0) return node.inCheck ? node.rootPly + node.ply - MATE : 0;

  let best = -INFINITE_SCORE;
  for (const move of moves) {
    const alpha = Math.max(node.alpha, best);
    const score = -node.search(move, { depth: depth - 1, alpha: -beta, beta: -alpha });
    if (score > best) node.adopt(move, (best = score));
    if (score >= beta) break;
  }
  return best;
}
