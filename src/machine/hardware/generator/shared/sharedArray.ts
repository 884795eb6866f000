import { Bool, defineModule, mux, recordOf } from '../../../../compiler/hdl/index.ts';
import { SQUARE_NAMES } from '../../../chess/squares.ts';
import { Square, SquareSet } from '../../../parts/signals.ts';
import { decoder } from '../../geometry.ts';
import { Castles, PositionState } from '../../shapes.ts';
import { anyCastling } from '../castling.ts';
import { isEnPassantTarget, onMoversRank, squareSet, wireMesh } from '../wiring.ts';
import { Question, sharedSquare } from './sharedSquare.ts';

const ANSWERS = ['byPiece', 'byPawn', 'byKing', 'asPiece', 'asPawn', 'asKing'] as const;

export const sharedArray = defineModule('shared_array', {
  doc: `One array of 64 squares for both questions. When the pieces send, the "by" outputs are the squares that
    they reach; when the target sends, the "as" outputs are the pieces that reach it.`,
  inputs: { position: PositionState, castles: Castles, question: Question, target: Square },
  outputs: recordOf(ANSWERS, () => SquareSet),
  body(m, io) {
    const { position, question } = io;
    const isTarget = decoder(m, 'target', io.target, question.piecesSend.not());
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, sharedSquare, {
        piece: position.board.at(square),
        question,
        isTarget: isTarget(square),
        thirdRank: onMoversRank(position.turn, square, 3),
        enPassant: isEnPassantTarget(position, square),
        castles: anyCastling(io.castles, ({ king, target }) =>
          mux(question.piecesSend, Bool.of(target === square), isTarget(target).and(king === square)),
        ),
      }),
    );
    wireMesh(squares);
    for (const answer of ANSWERS) io[answer].set(squareSet((square) => squares[square][answer]));
  },
});
