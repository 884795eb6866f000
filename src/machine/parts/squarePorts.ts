/** The ports of the split generator's square modules, which a design may replace. docs/designs.md explains them. */
import { Bool } from '../../compiler/hdl/index.ts';
import { Incoming, Outgoing } from './mesh.ts';
import { Piece, Side } from './signals.ts';

export const victimSquarePorts = {
  inputs: {
    piece: Piece,
    turn: Side,
    thirdRank: Bool,
    enPassant: Bool,
    castlesHere: Bool,
    incoming: Incoming,
  },
  outputs: { outgoing: Outgoing, attacked: Bool, byPiece: Bool, byPawn: Bool, byKing: Bool },
  portDocs: {
    attacked: 'The mover attacks or defends this square.',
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
    castlesFromHere: Bool,
    incoming: Incoming,
  },
  outputs: { outgoing: Outgoing, canMove: Bool },
};

export const threatSquarePorts = {
  inputs: { piece: Piece, turn: Side, attackIn: Incoming, lookIn: Incoming },
  outputs: { attackOut: Outgoing, lookOut: Outgoing, threatened: Bool, stopsCheck: Bool },
  portDocs: {
    threatened: 'The opponent attacks or defends this square.',
    stopsCheck: 'A piece that moves here blocks a check or takes the checker.',
  },
};
