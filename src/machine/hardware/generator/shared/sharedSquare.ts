import { Bool, defineModule, mux, Struct } from '../../../../compiler/hdl/index.ts';
import type { PieceKind } from '../../../chess/pieces.ts';
import { isDiagonal } from '../../../chess/squares.ts';
import { Piece, Side } from '../../../signals/chess.ts';
import {
  anyRay,
  DIAGONALS,
  Incoming,
  Outgoing,
  PawnWays,
  pushes,
  rays,
  STRAIGHTS,
} from '../../../signals/mesh.ts';

/** What the whole array is asked in this cycle. */
export const Question = Struct({
  /** Whose pieces send, or listen. */
  side: Side,
  /** Find-victim: the side's pieces send their moves. Otherwise the target sends those of every piece. */
  piecesSend: Bool,
  /** A pawn would reach the target by a push, not by a capture. */
  targetIsOpen: Bool,
});

export const sharedSquare = defineModule('shared_square', {
  doc: `One square of Belle's array. It sends and hears the signals of its own kind of piece; as the target, or as
    a possible victim, it is wild and stands for every kind.`,
  inputs: {
    piece: Piece,
    question: Question,
    isTarget: Bool,
    thirdRank: Bool,
    enPassant: Bool,
    incoming: Incoming,
  },
  outputs: { outgoing: Outgoing, ours: Bool, sends: Bool, byPiece: Bool, byPawn: Bool },
  portDocs: { byPiece: 'A move of a knight, bishop, rook or queen joins this square to one that sends.' },
  body(m, io) {
    const { piece, question, isTarget, incoming, ours, sends } = io;
    const { empty } = m.name({ empty: piece.kind.is('none') });
    ours.set(piece.side.is(question.side).unless(empty));
    sends.set(mux(question.piecesSend, ours, isTarget));
    const { wild } = m.name({ wild: mux(question.piecesSend, ours.not(), isTarget) });
    const actsAs = (...kinds: PieceKind[]): Bool => piece.kind.is(...kinds).or(wild);
    const { rook, bishop, knight, pawn } = m.name({
      rook: actsAs('rook', 'queen'),
      bishop: actsAs('bishop', 'queen'),
      knight: actsAs('knight'),
      pawn: actsAs('pawn'),
    });

    const bothWays = PawnWays.of({ north: sends.and(pawn), south: sends.and(pawn) });
    io.outgoing.set({
      ray: rays(incoming, empty, (direction) => sends.and(isDiagonal(direction) ? bishop : rook)),
      knight: sends.and(knight),
      pawn: bothWays,
      push: pushes(bothWays, incoming, empty.and(io.thirdRank)),
    });

    const { pushed } = m.name({
      pushed: mux(question.piecesSend, empty.unless(io.enPassant), question.targetIsOpen),
    });
    const { northbound, southbound, slides } = m.name({
      northbound: mux(pushed, incoming.push.north, incoming.pawns.slice(0, 2).any()),
      southbound: mux(pushed, incoming.push.south, incoming.pawns.slice(2, 2).any()),
      slides: rook.and(anyRay(incoming, STRAIGHTS)).or(bishop.and(anyRay(incoming, DIAGONALS))),
    });
    io.byPiece.set(slides.or(knight.and(incoming.knights.any())));
    io.byPawn.set(pawn.and(mux(question.side.is('black').xor(question.piecesSend), northbound, southbound)));
  },
});
