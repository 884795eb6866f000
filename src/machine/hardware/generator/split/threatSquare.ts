import { any, defineModule } from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS, opposite } from '../../../chess/squares.ts';
import { threatSquarePorts } from '../../../ports/squarePorts.ts';
import { anyRay, backwards, rays, slidesOf } from '../../../signals/mesh.ts';

export const threatSquare = defineModule('threat_square', {
  doc: `One square of the threat array, through which the opponent's pieces send their attacks. A check runs
    through the squares where an attack meets the king's sight head on.`,
  ...threatSquarePorts,
  body(m, io) {
    const { piece, turn, incoming, outgoing, sight } = io;
    const { empty, theirs } = m.name({ empty: piece.kind.is('none'), theirs: piece.side.isNot(turn) });

    outgoing.set({
      ray: rays(incoming, empty, slidesOf(m, piece, theirs)),
      knight: theirs.and(piece.kind.is('knight')),
      pawn: backwards(turn, m.wire('isTheirPawn', theirs.and(piece.kind.is('pawn')))),
      push: { north: false, south: false },
    });

    io.threatened.set(incoming.knights.any().or(incoming.pawns.any(), anyRay(incoming)));
    io.stopsCheck.set(
      any([
        ...DIRECTIONS.map((direction) => sight.ray[direction].and(outgoing.ray[opposite(direction)])),
        sight.knight.and(outgoing.knight),
      ]),
    );
  },
});
