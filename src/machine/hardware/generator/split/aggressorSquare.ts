import { any, defineModule } from '../../../../compiler/hdl/index.ts';
import { aggressorSquarePorts } from '../../../ports/squarePorts.ts';
import { anyRay, backwards, DIAGONALS, pushes, rays, slidesAlong, STRAIGHTS } from '../../../signals/mesh.ts';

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
      pawn: backwards(turn, m.wire('isPawnsPrey', isTarget.and(empty.not().or(io.enPassant)))),
      push: pushes(backwards(turn, isTarget.and(empty)), incoming, empty.and(io.thirdRank)),
    });

    const { slides, jumps, advances } = m.name({
      slides: any(
        [STRAIGHTS, DIAGONALS].map((ways) => anyRay(incoming, ways).and(slidesAlong(piece, ways[0]))),
      ),
      jumps: piece.kind.is('knight').and(incoming.knights.any()),
      advances: piece.kind.is('pawn').and(incoming.pawns.any().or(incoming.push.north, incoming.push.south)),
    });
    io.canMove.set(piece.side.is(turn).and(slides.or(jumps, advances)));
  },
});
