import { any, defineModule } from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS } from '../../../chess/squares.ts';
import { backwards, pushes, rays, slidesAlong } from '../../../parts/mesh.ts';
import { aggressorSquarePorts } from '../../../parts/squarePorts.ts';

export const aggressorSquare = defineModule('aggressor_square', {
  doc: `One square of find-aggressor. The target sends out the moves of every piece at once; a piece that is hit
    by its own kind of move can go to the target.`,
  ...aggressorSquarePorts,
  body(m, io) {
    const { piece, turn, isTarget, incoming } = io;
    const { empty } = m.name({ empty: piece.kind.is('none') });

    io.outgoing.set({
      ray: rays(incoming, empty, () => isTarget),
      knight: isTarget,
      king: isTarget,
      pawn: backwards(turn, isTarget.and(empty.not().or(io.enPassant))),
      push: pushes(backwards(turn, isTarget.and(empty)), incoming, empty.and(io.thirdRank)),
    });

    const { slides, jumps, steps, advances } = m.name({
      slides: any(DIRECTIONS.map((direction) => incoming.ray[direction].and(slidesAlong(piece, direction)))),
      jumps: piece.kind.is('knight').and(incoming.knights.any()),
      steps: piece.kind.is('king').and(incoming.kings.any().or(io.castlesFromHere)),
      advances: piece.kind.is('pawn').and(incoming.pawns.any().or(incoming.push.north, incoming.push.south)),
    });
    io.canMove.set(piece.side.is(turn).and(slides.or(jumps, steps, advances)));
  },
});
