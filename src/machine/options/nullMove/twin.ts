import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import type { Searching, TwinHooks } from '../twin.ts';

export function twin(
  search: Searching,
  { depth, reduction }: Record<'depth' | 'reduction', number>,
): TwinHooks {
  return {
    appraises(node) {
      const { beta } = node;
      if (!node.mayPrune || node.depth < depth || node.followsPass || beta < -MAX_STATIC_SCORE) return false;
      if (node.staticScore() < beta || !search.board.moverHasPieces()) return false;
      const score = search.scoreOfPassing(node, Math.max(node.depth - 1 - reduction, 0));
      return score >= beta && node.settle(score > MAX_STATIC_SCORE ? beta : score);
    },
  };
}
