/** The search of docs/design/search.md, whose steps are numbered here. `balance` is the mover's lead in material. */
import { BLACK_PIECE } from '../../chess/pieces.ts';
import { INFINITE_SCORE, MATE } from '../../protocol/jobs.ts';
import { NO_MOVE } from '../../protocol/wireMoves.ts';
import { COUNTED_KINDS } from '../../signals/chess.ts';
import { FIFTY_MOVES } from '../../signals/job.ts';
import { routine, type Microinstruction, type Routine } from '../assembler.ts';
import { CAPTURES, EVERY_MOVE, FORCING_MOVES } from './filters.ts';

export type PieceValues = Readonly<Record<(typeof COUNTED_KINDS)[number], number>>;

/** A table for `dispatch`, by the code of a piece: it adds so much to the balance, and goes on. */
function adding<Label extends string>(amounts: readonly number[], goto: Label): Microinstruction<Label>[] {
  return amounts.map((amount) => ({ a: 'balance', b: amount, alu: 'add', to: 'balance', goto }));
}

export function searchRoutine(values: PieceValues, stackPlies: number): Routine {
  const worth = Array.from({ length: BLACK_PIECE }, (_, code) => values[COUNTED_KINDS[code - 1]] ?? 0);
  const loss = worth.map((value) => 0 - value);
  const lossByPromotion = loss.map((value) => value + values.pawn);
  return routine({
    search: [
      { charm: 'attackers', a: 'theirKing', b: CAPTURES },
      { a: -INFINITE_SCORE, to: 'rootScore', if: 'found', halt: 'invalid' },
      { a: 0, to: 'balance' },
      { a: 63, to: 'move' },
    ],
    weighSquare: [{ a: 'piece', dispatch: 'weighPiece' }],
    weighPiece: adding([...worth, ...loss], 'weighed'),
    weighed: [
      { a: 'square', b: 0, alu: 'dec', to: 'move', unless: 'equal', goto: 'weighSquare' },
      { a: 'jobDepth', to: 'depth' },
      { a: 'jobAlpha', to: 'alpha' },
      { a: 'jobBeta', to: 'beta' },
      { a: 'jobClock', to: 'clock', call: 'node' },
      { a: 'best', to: 'rootScore', halt: 'done' },
    ],

    // Steps 1 to 3. A node returns its score in `best`.
    node: [
      { charm: 'threats', a: -INFINITE_SCORE, to: 'best', if: 'aborted', halt: 'aborted' },
      { a: EVERY_MOVE, to: 'filter', if: 'atLimit', halt: 'nodeLimit' },
      { event: 'enter', count: true, a: 'clock', b: FIFTY_MOVES, unless: 'less', goto: 'fiftyMoves' },
    ],
    alive: [
      { a: 'ply', b: stackPlies - 1, if: 'equal', goto: 'lastPly' },
      { a: NO_MOVE, to: 'tried', if: 'inCheck', goto: 'next' },
      { a: 'depth', b: 0, unless: 'equal', goto: 'next' },
    ],

    // Step 4.
    standPat: [
      { a: 'balance', b: 'beta', to: 'best', unless: 'less', goto: 'leave' },
      { a: 'best', b: 'alpha', alu: 'max', to: 'alpha' },
      { a: 'best', to: 'rootScore' },
      { a: FORCING_MOVES, to: 'filter' },
    ],

    // Step 5. Each register goes on the push-down list as it takes the child's value.
    next: [
      { charm: 'nextMove', a: 'tried', b: 'filter' },
      { a: 'move', to: 'tried', unless: 'found', goto: 'noMore' },
      { board: 'make' },
      { charm: 'attackers', a: 'theirKing', b: CAPTURES },
      { a: 'alpha', alu: 'neg', to: 'x', if: 'found', goto: 'takeBack' },
      { push: true, a: 'beta', alu: 'neg', to: 'alpha' },
      { a: 'x', to: 'beta' },
      { push: true, a: 'depth', b: 0, alu: 'dec', to: 'x', if: 'equal', goto: 'tick' },
      { a: 'x', to: 'depth' },
    ],
    tick: [
      { push: true, a: 'clock', b: FIFTY_MOVES, alu: 'inc', to: 'clock', if: 'equal', goto: 'turnRound' },
      { unless: 'irreversible', goto: 'turnRound' },
      { a: 0, to: 'clock' },
    ],
    turnRound: [{ push: true, a: 'balance', alu: 'neg', to: 'balance', if: 'promotes', goto: 'promotion' }],
    capture: [{ a: 'taken', dispatch: 'loseTaken' }],
    loseTaken: adding(loss, 'descend'),
    promotion: [{ a: 'promoted', dispatch: 'losePromoted' }],
    losePromoted: adding(lossByPromotion, 'capture'),
    descend: [
      { push: true, a: 'tried' },
      { push: true, a: 'filter' },
      { push: true, a: 'best' },
      { call: 'node' },
      { a: 'best', alu: 'neg', to: 'score', board: 'unmake' },
      { a: 'beta', alu: 'neg', to: 'alpha' },
      ...(['best', 'filter', 'tried', 'balance', 'clock', 'depth', 'beta'] as const).map(
        (to) => ({ a: 'pop', to }) as const,
      ),
      { a: 'score', b: 'best', alu: 'max', to: 'best', unless: 'greater', goto: 'next' },
      { a: 'tried', to: 'rootMove' },
      { a: 'best', b: 'beta', to: 'rootScore', unless: 'less', goto: 'leave' },
      { a: 'best', b: 'alpha', alu: 'max', to: 'alpha', goto: 'next' },
    ],
    takeBack: [{ board: 'unmake', goto: 'next' }],

    // Steps 6 and 7.
    noMore: [
      { a: 'best', b: -INFINITE_SCORE, unless: 'equal', goto: 'leave' },
      { a: 'rootPly', b: 'ply', alu: 'add', to: 'best', unless: 'inCheck', goto: 'draw' },
      { a: 'best', b: MATE, alu: 'sub', to: 'best' },
    ],
    leave: [{ event: 'leave', a: 'best', return: true }],

    fiftyMoves: [
      { a: 'clock', b: FIFTY_MOVES, if: 'greater', goto: 'draw' },
      { if: 'inCheck', goto: 'alive' },
    ],
    draw: [{ a: 0, to: 'best', goto: 'leave' }],
    lastPly: [{ a: 'balance', to: 'best', goto: 'leave' }],
  });
}
