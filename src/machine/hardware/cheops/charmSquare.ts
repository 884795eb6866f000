import { any, Bits, Bool, defineModule, mux, Struct } from '../../../compiler/hdl/index.ts';
import { DIRECTIONS, isDiagonal } from '../../chess/squares.ts';
import { otherSide, Piece, Side } from '../../signals/chess.ts';
import { forwards, Incoming, Outgoing, pushes, rays } from '../../signals/mesh.ts';
import { Filter } from './shapes.ts';

/** What the whole array is asked in this cycle. */
export const CharmQuestion = Struct({
  /** Whose moves. */
  side: Side,
  /** Attackers: signals run from a move's end to its start. Otherwise targets: from start to end. */
  backwards: Bool,
  /** Every square counts as a piece to capture, so that the answer is all that the side attacks. */
  threats: Bool,
  filter: Filter,
});

export const charmSquare = defineModule('charm_square', {
  doc: `One square of CHARM. It knows which moves may start here and which may end here. A selected square sends
    one of those two sets of signals, and a square that hears a signal of its other set is in the answer.`,
  inputs: {
    piece: Piece,
    question: CharmQuestion,
    selected: Bool,
    thirdRank: Bool,
    lastRank: Bool,
    enPassant: Bool,
    castles: Bool,
    incoming: Incoming,
    kings: Bits(8),
  },
  outputs: { outgoing: Outgoing, king: Bool, member: Bool },
  portDocs: {
    castles: 'An open castling joins this square to a selected one.',
    kings: "Each neighbour's king output.",
  },
  body(m, io) {
    const { piece, selected, incoming } = io;
    const { side, backwards, threats, filter } = io.question;
    const { empty } = m.name({ empty: piece.kind.is('none') });
    const { ours, prey } = m.name({
      ours: piece.side.is(side).unless(empty),
      prey: threats.or(piece.side.isNot(side).unless(empty)),
    });
    const { nobleEnds, captureEnds, pushEnds } = m.name({
      nobleEnds: filter.nobles.and(prey.and(filter.captures).or(empty.and(filter.quiet))),
      captureEnds: filter.pawns.and(filter.captures, prey.or(io.enPassant)),
      pushEnds: filter.pawns.and(empty, mux(io.lastRank, filter.promotions, filter.quiet)),
    });

    /** One kind of signal, which the piece may start and the square may end. */
    const signal = (starts: Bool, ends: Bool): Record<'sent' | 'heeded', Bool> => ({
      sent: selected.and(mux(backwards, ends, ours.and(starts))),
      heeded: mux(backwards, ours.and(starts), ends),
    });
    const straight = signal(piece.kind.is('rook', 'queen'), nobleEnds);
    const diagonal = signal(piece.kind.is('bishop', 'queen'), nobleEnds);
    const knight = signal(piece.kind.is('knight'), nobleEnds);
    const king = signal(piece.kind.is('king'), nobleEnds);
    const capture = signal(piece.kind.is('pawn'), captureEnds);
    const push = signal(piece.kind.is('pawn'), pushEnds);

    const heading = mux(backwards, otherSide(side), side);
    io.outgoing.set({
      ray: rays(incoming, empty, (direction) => (isDiagonal(direction) ? diagonal : straight).sent),
      knight: knight.sent,
      pawn: forwards(heading, capture.sent),
      push: pushes(forwards(heading, push.sent), incoming, empty.and(io.thirdRank)),
    });
    io.king.set(king.sent);
    const { slides, jumps, steps, takes, advances } = m.name({
      slides: any(
        DIRECTIONS.map((way) => incoming.ray[way].and((isDiagonal(way) ? diagonal : straight).heeded)),
      ),
      jumps: knight.heeded.and(incoming.knights.any()),
      steps: king.heeded.and(io.kings.any()),
      takes: capture.heeded.and(incoming.pawns.any()),
      advances: push.heeded.and(incoming.push.north.or(incoming.push.south)),
    });
    io.member.set(slides.or(jumps, steps, takes, advances, io.castles));
  },
});
