import { defineModule, mux, pack, type Bool } from '../../../compiler/hdl/index.ts';
import { DIRECTIONS, STEPS } from '../../chess/squares.ts';
import { SquareSet } from '../../signals/chess.ts';
import { rectangle } from '../../signals/geometry.ts';
import { Castles, PositionState } from '../../signals/moves.ts';
import { eachSquare, sparseSet } from '../../signals/squareSets.ts';
import { anyCastling } from '../generator/castling.ts';
import { isEnPassantTarget, onMoversRank, wireMesh } from '../generator/wiring.ts';
import { CharmQuestion, charmSquare } from './charmSquare.ts';
import { Place } from './shapes.ts';

export const charmArray = defineModule('charm_array', {
  doc: 'The attackers or the targets of one square, or of all 64 at once, in one cycle.',
  inputs: { position: PositionState, castles: Castles, question: CharmQuestion, place: Place },
  outputs: { members: SquareSet },
  body(m, { position, castles, question, place, members }) {
    const { backwards, filter } = question;
    const isSelected = rectangle(m, 'selected', (axis, line) =>
      axis(place.square).eq(line).or(place.everywhere),
    );
    const { admitsCastling } = m.name({ admitsCastling: filter.quiet.and(filter.nobles) });
    const castlesAt = (square: number): Bool =>
      anyCastling(castles, ({ king, target }) =>
        mux(
          backwards,
          isSelected.bit(target).and(king === square),
          isSelected.bit(king).and(target === square),
        ),
      );
    const castling = m.wire('castlingSquares', sparseSet(castlesAt));
    const { answers } = eachSquare(m, 'square', (at) => {
      const chip = m.instance('chip', charmSquare, {
        piece: position.board.at(at.square),
        question,
        selected: isSelected.bit(at.square),
        thirdRank: onMoversRank(position.turn, at, 3),
        lastRank: at.rank.eq(0).or(at.rank.eq(7)),
        enPassant: isEnPassantTarget(position, at),
        castles: castling.bit(at.square).and(admitsCastling),
      });
      wireMesh(at, chip);
      // Any number of squares may be selected, so here even a king's moves need wires.
      chip.kings.set(pack(DIRECTIONS.map((way) => at.arriving(chip.king, STEPS[way]))));
      return { answers: chip.member };
    });
    members.set(SquareSet.from(answers));
  },
});
