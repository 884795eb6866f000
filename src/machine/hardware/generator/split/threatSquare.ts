import { any, defineModule } from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS, opposite } from '../../../chess/squares.ts';
import { anyRay, backwards, forwards, rays, slidesAlong } from '../../../parts/mesh.ts';
import { holds } from '../../../parts/signals.ts';
import { threatSquarePorts } from '../../../parts/squarePorts.ts';

const NO_PUSH = { north: false, south: false };

export const threatSquare = defineModule('threat_square', {
  doc: `One square of the threat array. The opponent's pieces send their attacks, and the mover's king looks out
    as every piece at once. A check runs through the squares where the two meet head on.`,
  ...threatSquarePorts,
  body(m, io) {
    const { piece, turn, attackIn, attackOut, lookIn } = io;
    const { empty, ourKing } = m.name({ empty: piece.kind.is('none'), ourKing: holds(piece, turn, 'king') });
    const { theirs } = m.name({ theirs: piece.side.isNot(turn) });

    attackOut.set({
      ray: rays(attackIn, empty, (direction) => theirs.and(slidesAlong(piece, direction))),
      knight: theirs.and(piece.kind.is('knight')),
      king: theirs.and(piece.kind.is('king')),
      pawn: backwards(turn, theirs.and(piece.kind.is('pawn'))),
      push: NO_PUSH,
    });
    io.lookOut.set({
      ray: rays(lookIn, empty, () => ourKing),
      knight: ourKing,
      king: false,
      pawn: forwards(turn, ourKing),
      push: NO_PUSH,
    });

    io.threatened.set(
      anyRay(attackIn).or(attackIn.knights.any(), attackIn.kings.any(), attackIn.pawns.any()),
    );
    io.stopsCheck.set(
      any([
        ...DIRECTIONS.map((direction) => lookIn.ray[direction].and(attackOut.ray[opposite(direction)])),
        lookIn.knights.any().and(attackOut.knight),
        lookIn.pawns.any().and(theirs, piece.kind.is('pawn')),
      ]),
    );
  },
});
