import { defineModule, mux, recordOf, type Bool } from '../../../../compiler/hdl/index.ts';
import { Square, SquareSet } from '../../../signals/chess.ts';
import { decoder, isNear, lineWhere, rectangle } from '../../../signals/geometry.ts';
import { Castles, fileOfSquare, PositionState } from '../../../signals/moves.ts';
import { eachSquare, sparseSet } from '../../../signals/squareSets.ts';
import { anyCastling } from '../castling.ts';
import { isEnPassantTarget, onMoversRank, wireMesh } from '../wiring.ts';
import { Question, sharedSquare } from './sharedSquare.ts';

const FROM_SQUARES = ['ours', 'sends', 'byPiece', 'byPawn'] as const;
const gathered = (output: string): string => `all_${output}`;

export const sharedArray = defineModule('shared_array', {
  doc: `One array of 64 squares for both questions. When the pieces send, the "by" outputs hold for the squares that
    are not theirs; when the target sends, for those that are. The king's moves are read off its file and rank.`,
  inputs: { position: PositionState, castles: Castles, question: Question, target: Square, king: Square },
  outputs: { ...recordOf(FROM_SQUARES, () => SquareSet), byKing: SquareSet },
  body(m, io) {
    const { position, question, castles, target, king } = io;
    const isTarget = decoder(m, 'target', target);
    const heard = eachSquare(m, 'square', (at) => {
      const chip = m.instance('chip', sharedSquare, {
        piece: position.board.at(at.square),
        question,
        isTarget: isTarget.bit(at.square),
        thirdRank: onMoversRank(position.turn, at, 3),
        enPassant: isEnPassantTarget(position, at),
      });
      wireMesh(at, chip);
      return recordOf(FROM_SQUARES.map(gathered), (_, output) => chip[FROM_SQUARES[output]]);
    });
    for (const output of FROM_SQUARES) io[output].set(SquareSet.from(heard[gathered(output)]));

    const { kingReaches } = m.name({
      kingReaches: isNear(king, target).or(anyCastling(castles, (castling) => isTarget.bit(castling.target))),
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
    io.byKing.set(inKingsSquares.or(sparseSet(castlesTo)));
  },
});
