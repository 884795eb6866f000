import { Bool, defineModule } from '../../../compiler/hdl/index.ts';
import { Piece, Side } from '../../signals/chess.ts';
import { anyRay, forwards, Incoming, Outgoing, pushes, rays } from '../../signals/mesh.ts';
import { lineOf, Ways } from './ways.ts';

export const targetSquare = defineModule('target_square', {
  doc: 'One square of the target array. The origin sends its moves out, and every other square listens for them.',
  inputs: { piece: Piece, turn: Side, isOrigin: Bool, ways: Ways, thirdRank: Bool, incoming: Incoming },
  outputs: { outgoing: Outgoing, isTarget: Bool, pawnHits: Bool },
  portDocs: { isTarget: 'The piece can move here, other than as a king or en passant.' },
  body(m, io) {
    const { piece, turn, isOrigin, ways, incoming } = io;
    const { empty } = m.name({ empty: piece.kind.is('none') });
    const { theirs } = m.name({ theirs: piece.side.isNot(turn).unless(empty) });

    io.outgoing.set({
      ray: rays(incoming, empty, (direction) => isOrigin.and(ways.slides[lineOf(direction)])),
      knight: isOrigin.and(ways.jumps),
      pawn: forwards(turn, isOrigin),
      push: pushes(forwards(turn, isOrigin.and(ways.pushes)), incoming, empty.and(io.thirdRank)),
    });

    const [northEast, northWest, southEast, southWest] = incoming.pawns.bits();
    const { pieceHits, pawnPushes } = m.name({
      pieceHits: anyRay(incoming).or(incoming.knights.any()),
      pawnPushes: incoming.push.north.or(incoming.push.south),
    });
    io.pawnHits.set(
      ways.takes.rising.and(northEast.or(southWest)).or(ways.takes.falling.and(northWest.or(southEast))),
    );
    io.isTarget.set(empty.and(pieceHits.or(pawnPushes)).or(theirs.and(pieceHits.or(io.pawnHits))));
  },
});
