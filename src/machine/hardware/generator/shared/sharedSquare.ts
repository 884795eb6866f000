import { Bool, defineModule, mux, Struct } from '../../../../compiler/hdl/index.ts';
import { DIRECTIONS, isDiagonal } from '../../../chess/squares.ts';
import {
  anyRay,
  Incoming,
  Outgoing,
  PawnWays,
  pushes,
  Rays,
  rays,
  slidesAlong,
} from '../../../parts/mesh.ts';
import { Piece, Side } from '../../../parts/signals.ts';

/** What the whole array is asked in this cycle. */
export const Question = Struct({
  /** Whose pieces send, or listen. */
  side: Side,
  /** Find-victim: the side's pieces send their moves. Otherwise the target sends those of every piece. */
  piecesSend: Bool,
  /** The way that pawn signals travel: with the side's pawns when they send, and against them otherwise. */
  northwards: Bool,
  /** The signals that may start. */
  rays: Rays,
  knights: Bool,
});

const DIAGONALS = DIRECTIONS.filter(isDiagonal);
const STRAIGHTS = DIRECTIONS.filter((direction) => !isDiagonal(direction));

export const sharedSquare = defineModule('shared_square', {
  doc: "One square of Belle's array: a transmitter and a receiver that serve find-victim and find-aggressor in turn.",
  inputs: {
    piece: Piece,
    question: Question,
    isTarget: Bool,
    thirdRank: Bool,
    enPassant: Bool,
    castles: Bool,
    incoming: Incoming,
  },
  outputs: {
    outgoing: Outgoing,
    byPiece: Bool,
    byPawn: Bool,
    byKing: Bool,
    asPiece: Bool,
    asPawn: Bool,
    asKing: Bool,
  },
  portDocs: {
    castles: 'The king lands here in find-victim, or starts here in find-aggressor.',
    byPiece: 'Find-victim: a knight, bishop, rook or queen can move here.',
    asPiece: 'Find-aggressor: the knight, bishop, rook or queen here can move to the target.',
  },
  body(m, io) {
    const { piece, question, isTarget, incoming } = io;
    const { empty } = m.name({ empty: piece.kind.is('none') });
    const { ours } = m.name({ ours: piece.side.is(question.side).unless(empty) });
    const { sends, takeable } = m.name({
      sends: ours.and(question.piecesSend),
      takeable: empty.not().or(io.enPassant),
    });

    const sendsAs = (isThatPiece: Bool, targetMay: Bool = Bool.of(true)): Bool =>
      sends.and(isThatPiece).or(isTarget.and(targetMay));
    const pawnWays = (signal: Bool): PawnWays =>
      PawnWays.of({ north: signal.and(question.northwards), south: signal.unless(question.northwards) });
    io.outgoing.set({
      ray: rays(incoming, empty, (direction) =>
        sendsAs(slidesAlong(piece, direction)).and(question.rays[direction]),
      ),
      knight: sendsAs(piece.kind.is('knight'), question.knights),
      king: sendsAs(piece.kind.is('king')),
      pawn: pawnWays(sendsAs(piece.kind.is('pawn'), takeable)),
      push: pushes(pawnWays(sendsAs(piece.kind.is('pawn'), empty)), incoming, empty.and(io.thirdRank)),
    });

    const hit = m.name({
      straight: anyRay(incoming, STRAIGHTS),
      diagonal: anyRay(incoming, DIAGONALS),
      jump: incoming.knights.any(),
      step: incoming.kings.any().or(io.castles),
      capture: incoming.pawns.any(),
      advance: incoming.push.north.or(incoming.push.south),
    });
    io.byPiece.set(hit.straight.or(hit.diagonal, hit.jump).unless(ours));
    io.byKing.set(hit.step.unless(ours));
    io.byPawn.set(mux(empty, hit.advance.or(hit.capture.and(io.enPassant)), hit.capture.unless(ours)));
    const slides = hit.straight.and(slidesAlong(piece, 'n')).or(hit.diagonal.and(slidesAlong(piece, 'ne')));
    io.asPiece.set(ours.and(slides.or(hit.jump.and(piece.kind.is('knight')))));
    io.asKing.set(ours.and(piece.kind.is('king'), hit.step));
    io.asPawn.set(ours.and(piece.kind.is('pawn'), hit.capture.or(hit.advance)));
  },
});
