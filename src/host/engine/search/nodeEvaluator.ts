/** The host's own board: what it must know of a node to order and prune. It is built from the reference's parts. */
import { countBits } from '../../../machine/chess/bitboard.ts';
import { PAWN, QUEEN, ROOK } from '../../../machine/chess/pieces.ts';
import type { Design } from '../../../machine/design/design.ts';
import { stockPriorityRule } from '../../../machine/moveOrder/priorityRule.ts';
import { Attacks } from '../../../machine/reference/attacks.ts';
import { Board } from '../../../machine/reference/board.ts';
import { Evaluator, placementValues } from '../../../machine/reference/evaluator.ts';
import { KING_REACH } from '../../../machine/reference/geometry.ts';
import { moveKeys, NO_MOVE, originOf, promotionOf, targetOf } from '../../../machine/reference/move.ts';
import { MoveGenerator } from '../../../machine/reference/moveGenerator.ts';
import { codeOf, type MoveCode } from './moveCode.ts';
import type { TreeNode } from './node.ts';

export interface NodeEvaluation {
  readonly inCheck: boolean;
  readonly staticScore: number;
  /** How many of the squares round each king its enemy attacks. */
  readonly pressureOnMover: number;
  readonly pressureOnOpponent: number;
  /** With pawns alone, to pass may be the best move there is. */
  readonly moverHasPieces: boolean;
  /** Any pawn, rook or queen: enough to mate. */
  readonly hasMatingMan: boolean;
}

export class NodeEvaluator {
  private readonly board: Board;
  private readonly attacks: Attacks;
  private readonly generator: MoveGenerator;
  private readonly evaluator: Evaluator;
  private current: TreeNode | null = null;
  private inCheck = false;
  private lastEvaluation: NodeEvaluation | null = null;

  constructor(design: Design) {
    this.board = new Board(placementValues(design.terms));
    this.attacks = new Attacks(this.board);
    this.generator = new MoveGenerator(this.board, this.attacks, moveKeys(stockPriorityRule), 1);
    this.evaluator = new Evaluator(design, this.board, this.attacks);
  }

  evaluate(node: TreeNode): NodeEvaluation {
    this.turnTo(node);
    const { side } = this.board;
    return (this.lastEvaluation ??= {
      inCheck: this.inCheck,
      staticScore: this.evaluator.score(),
      pressureOnMover: this.pressureOn(side),
      pressureOnOpponent: this.pressureOn(side ^ 1),
      moverHasPieces: this.board.moverHasPieces(),
      hasMatingMan: [PAWN, ROOK, QUEEN].some((kind) => this.has(0, kind) || this.has(1, kind)),
    });
  }

  legalMoves(node: TreeNode): MoveCode[] {
    this.turnTo(node);
    const count = this.generator.all(0, NO_MOVE);
    const moves: MoveCode[] = [];
    for (let index = 0; index < count; index++) {
      const move = this.generator.pick(index, count);
      moves.push(codeOf(originOf(move), targetOf(move), promotionOf(move)));
    }
    return moves;
  }

  /** Whether the opponent attacks the square. */
  isDefended(node: TreeNode, square: number): boolean {
    this.turnTo(node);
    return this.attacks.bySide[this.board.side ^ 1].has(square);
  }

  private pressureOn(side: number): number {
    const king = 2 * this.board.kingOf(side);
    const { low, high } = this.attacks.bySide[side ^ 1];
    return countBits(KING_REACH[king] & low) + countBits(KING_REACH[king + 1] & high);
  }

  private has(side: number, kind: number): boolean {
    const { low, high } = this.board.pieces[8 * side + kind];
    return (low | high) !== 0;
  }

  private turnTo(node: TreeNode): void {
    if (node === this.current) return;
    this.board.load(node.position);
    this.inCheck = this.attacks.scan();
    this.current = node;
    this.lastEvaluation = null;
  }
}
