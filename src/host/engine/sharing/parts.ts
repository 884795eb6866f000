/** Nodes and values, to and from the form in which they travel. */
import { formatFen, parseFen } from '../../../machine/chess/fen.ts';
import { InputError } from '../../../platform/errors.ts';
import type { Task } from '../search/frontier.ts';
import { parseCode, uciOf, type MoveCode } from '../search/moveCode.ts';
import { lineTo, TreeNode } from '../search/node.ts';
import type { NodeEvaluator } from '../search/nodeEvaluator.ts';
import type { Value } from '../search/scores.ts';
import type { Part, PartValue } from './subtree.ts';

export function partOf(
  { node, depth, alpha, beta }: Omit<Task, 'scope'>,
  moves: readonly MoveCode[],
  role: Part['role'],
): Part {
  const { ply, followsPass: afterPass } = node;
  // The last move is wanted even where nothing can repeat: its refutation is tried early.
  const { start, moves: line } = lineTo(node, afterPass ? 0 : Math.max(node.reach, 1));
  return {
    fen: formatFen(start),
    line: [...line],
    afterPass,
    ply,
    depth,
    alpha,
    beta,
    moves: moves.map(uciOf),
    role,
  };
}

/** @throws InputError unless the position, the line to it and the moves from it are legal. */
export function nodeOf({ fen, line, ply, afterPass, moves }: Part, evaluator: NodeEvaluator): TreeNode {
  try {
    const end = TreeNode.endOf({ start: parseFen(fen), moves: line }, ply);
    // A node with a parent and no move is one that follows a pass.
    const node = afterPass ? new TreeNode(end.position, ply, end) : end;
    const legal = evaluator.legalMoves(node);
    const illegal = moves.find((move) => !legal.includes(parseCode(move)));
    if (illegal) throw new Error(`${illegal} is not a legal move.`);
    return node;
  } catch (cause) {
    throw new InputError(`Cannot search this subtree: ${cause instanceof Error ? cause.message : ''}`, {
      cause,
    });
  }
}

export function packValue({ score, moves }: Value): PartValue {
  return { score, variation: moves.map(uciOf) };
}

export function unpackValue({ score, variation }: PartValue): Value {
  return { score, moves: variation.map(parseCode) };
}
