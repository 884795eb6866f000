/** The ports of the split generator's square modules, which a design may replace. docs/design/designs.md explains them. */
import { Bool } from '../../compiler/hdl/index.ts';
import { Piece, Side } from '../signals/chess.ts';
import { Incoming, Outgoing, Sight } from '../signals/mesh.ts';

export const victimSquarePorts = {
  inputs: {
    piece: Piece,
    turn: Side,
    thirdRank: Bool,
    enPassant: Bool,
    incoming: Incoming,
  },
  outputs: { outgoing: Outgoing, attacked: Bool, byPiece: Bool, byPawn: Bool },
  portDocs: {
    attacked: 'A man of the mover, other than the king, attacks or defends this square.',
    byPiece: 'A knight, bishop, rook or queen can move here.',
  },
};

export const aggressorSquarePorts = {
  inputs: {
    piece: Piece,
    turn: Side,
    isTarget: Bool,
    thirdRank: Bool,
    enPassant: Bool,
    incoming: Incoming,
  },
  outputs: { outgoing: Outgoing, canMove: Bool },
};

export const threatSquarePorts = {
  inputs: { piece: Piece, turn: Side, incoming: Incoming, sight: Sight },
  outputs: { outgoing: Outgoing, threatened: Bool, stopsCheck: Bool },
  portDocs: {
    threatened: 'A man of the opponent, other than the king, attacks or defends this square.',
    sight: "How the mover's king sees this square, in a node's first cycle.",
    stopsCheck: 'A piece that moves here blocks a check, or takes a checker that is not a pawn.',
  },
};
