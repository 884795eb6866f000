import { defineModule, mux, recordOf, type Bool } from '../../../../compiler/hdl/index.ts';
import { SQUARE_NAMES } from '../../../chess/squares.ts';
import { Square, SquareSet } from '../../../signals/chess.ts';
import { decoder, isNear, lineWhere, rectangle } from '../../../signals/geometry.ts';
import { Castles, fileOfSquare, PositionState } from '../../../signals/moves.ts';
import { anyCastling } from '../castling.ts';
import { isEnPassantTarget, onMoversRank, squareSet, wireMesh } from '../wiring.ts';
import { Question, sharedSquare } from './sharedSquare.ts';

const FROM_SQUARES = ['ours', 'sends', 'byPiece', 'byPawn'] as const;

export const sharedArray = defineModule('shared_array', {
  doc: `One array of 64 squares for both questions. When the pieces send, the "by" outputs hold for the squares that
    are not theirs; when the target sends, for those that are. The king's moves are read off its file and rank.`,
  inputs: { position: PositionState, castles: Castles, question: Question, target: Square, king: Square },
  outputs: { ...recordOf(FROM_SQUARES, () => SquareSet), byKing: SquareSet },
  body(m, io) {
    const { position, question, castles, target, king } = io;
    const isTarget = decoder(m, 'target', target);
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, sharedSquare, {
        piece: position.board.at(square),
        question,
        isTarget: isTarget(square),
        thirdRank: onMoversRank(position.turn, square, 3),
        enPassant: isEnPassantTarget(position, square),
      }),
    );
    wireMesh(squares);
    for (const output of FROM_SQUARES) io[output].set(squareSet((square) => squares[square][output]));

    const { kingReaches } = m.name({
      kingReaches: isNear(king, target).or(anyCastling(castles, (castling) => isTarget(castling.target))),
    });
    const inKingsSquares = rectangle(m, 'king', (axis, line) => {
      const isBeside = lineWhere(axis(king), (at) => Math.abs(at - line) <= 1);
      return mux(
        question.piecesSend,
        isBeside,
        axis(king)
          .eq(line)
          .and(axis === fileOfSquare || kingReaches),
      );
    });
    const castlesTo = (square: number): Bool =>
      question.piecesSend.and(anyCastling(castles, (castling) => castling.target === square));
    io.byKing.set(squareSet((square) => inKingsSquares(square).or(castlesTo(square))));
  },
});
