import { hasInsufficientMaterial } from '../../../machine/chess/game.ts';
import type { TreeNode } from './node.ts';
import type { NodeEvaluator } from './nodeEvaluator.ts';
import type { Switches } from './switches.ts';

export const FIFTY_MOVES_IN_PLIES = 100;

/** One repetition within the search is enough, since it could be repeated. In the game, it takes two. */
function isRepeated(node: TreeNode): boolean {
  let times = 0;
  let earlier = node.parent;
  for (let distance = 1; earlier && distance <= node.reach; distance++, earlier = earlier.parent) {
    if (earlier.keyLow !== node.keyLow || earlier.keyHigh !== node.keyHigh) continue;
    if (earlier.ply >= 0 || ++times === 2) return true;
  }
  return false;
}

export function isDrawn(node: TreeNode, evaluator: NodeEvaluator, on: Switches): boolean {
  if (on.Threefold && isRepeated(node)) return true;
  const { inCheck, hasMatingMan } = evaluator.evaluate(node);
  if (on.InsufficientMaterial && !hasMatingMan && hasInsufficientMaterial(node.position)) return true;
  if (!on.FiftyMoves || node.position.halfmoveClock < FIFTY_MOVES_IN_PLIES) return false;
  // Mate outranks the fifty-move rule.
  return !inCheck || evaluator.legalMoves(node).length > 0;
}
