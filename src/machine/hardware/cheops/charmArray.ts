import { defineModule, mux, pack, type Bool } from '../../../compiler/hdl/index.ts';
import { DIRECTIONS, rankOf, SQUARE_NAMES, STEPS } from '../../chess/squares.ts';
import { SquareSet } from '../../signals/chess.ts';
import { rectangle } from '../../signals/geometry.ts';
import { Castles, PositionState } from '../../signals/moves.ts';
import { anyCastling } from '../generator/castling.ts';
import { arriving, isEnPassantTarget, onMoversRank, squareSet, wireMesh } from '../generator/wiring.ts';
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
        mux(backwards, isSelected(target).and(king === square), isSelected(king).and(target === square)),
      );
    const squares = SQUARE_NAMES.map((name, square) =>
      m.instance(`square_${name}`, charmSquare, {
        piece: position.board.at(square),
        question,
        selected: isSelected(square),
        thirdRank: onMoversRank(position.turn, square, 3),
        lastRank: rankOf(square) % 7 === 0,
        enPassant: isEnPassantTarget(position, square),
        castles: castlesAt(square).and(admitsCastling),
      }),
    );
    wireMesh(squares);
    // Any number of squares may be selected, so here even a king's moves need wires.
    squares.forEach(({ kings }, square) =>
      kings.set(pack(DIRECTIONS.map((way) => arriving(squares, square, STEPS[way], ({ king }) => king)))),
    );
    members.set(squareSet((square) => squares[square].member));
  },
});
