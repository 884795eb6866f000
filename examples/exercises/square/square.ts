import { DIRECTIONS, ports, type Piece } from 'cassius';
import { any, defineModule, type Bool, type ModuleDefinition } from 'cassius/hdl';

export interface RayInputs {
  /** The way that the ray travels: a constant, since each direction gets its own copy of the circuit. */
  readonly direction: (typeof DIRECTIONS)[number];
  readonly piece: Piece;
  /** The piece is the mover's. */
  readonly ours: Bool;
  readonly empty: Bool;
  /** A ray that travels the same way enters this square. */
  readonly arriving: Bool;
}

type Ports = typeof ports.victimSquare;

/** A find-victim square, complete but for its rays. */
export function victimSquare(
  ray: (inputs: RayInputs) => Bool,
): ModuleDefinition<Ports['inputs'], Ports['outputs']> {
  return defineModule('my_victim_square', {
    ...ports.victimSquare,
    body(_, io) {
      const { piece, turn, incoming, outgoing } = io;
      const empty = piece.kind.is('none');
      const ours = piece.side.is(turn).unless(empty);
      const theirs = ours.or(empty).not();

      for (const direction of DIRECTIONS) {
        outgoing.ray[direction].set(
          ray({ direction, piece, ours, empty, arriving: incoming.ray[direction] }),
        );
      }
      outgoing.knight.set(ours.and(piece.kind.is('knight')));
      for (const [way, colour] of [
        ['north', 'white'],
        ['south', 'black'],
      ] as const) {
        const pawn = ours.and(piece.kind.is('pawn'), turn.is(colour));
        outgoing.pawn[way].set(pawn);
        outgoing.push[way].set(pawn.or(incoming.push[way].and(empty, io.thirdRank)));
      }

      const byPiece = any(DIRECTIONS.map((direction) => incoming.ray[direction])).or(incoming.knights.any());
      const pushed = empty.and(incoming.push.north.or(incoming.push.south));
      io.attacked.set(byPiece.or(incoming.pawns.any()));
      io.byPiece.set(byPiece.unless(ours));
      io.byPawn.set(pushed.or(incoming.pawns.any().and(theirs.or(io.enPassant))));
    },
  });
}
