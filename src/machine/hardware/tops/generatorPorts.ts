/** The ports of a stand-alone generator. docs/verify/generator.md describes them. */
import {
  Bits,
  Bool,
  flipped,
  type ModuleBuilder,
  mux,
  pack,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { ValueOf } from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import { Board, Side, Square } from '../../signals/chess.ts';
import { Castles, Move, PositionState } from '../../signals/moves.ts';

// Plain vectors, so that these ports stay as they are when the core's own shapes change.
const KindCode = UInt(3);

export const Given = Struct({
  valid: Bool,
  ready: flipped(Bool),
  board: Bits(256),
  black: Bool,
  castling: Bits(4),
  en_passant: Bits(4),
});

export const ENTRY_FIELDS = {
  valid: Bool,
  ready: flipped(Bool),
  end: Bool,
  from: Square,
  to: Square,
  promotion: KindCode,
  piece: KindCode,
  captured: KindCode,
};

export const FLAGS = { in_check: Bool, illegal: Bool };
export const FLAG_DOCS = {
  in_check: 'The side to move is in check. Valid with move_valid.',
  illegal: 'The other side is in check, so no move is listed. Valid with move_valid.',
};

export function positionOn({ board, black, castling, en_passant }: ValueOf<typeof Given>): PositionState {
  return PositionState.of({
    board: Board.from(board),
    turn: Side.from(black),
    rights: {
      castling: Castles.from(castling),
      enPassant: { file: en_passant.slice(0, 3), possible: en_passant.bit(3) },
    },
  });
}

/** Offers a move, or the end of the list, in which the move's fields are 0. */
export function offerEntry(
  m: ModuleBuilder,
  entry: ValuesOf<typeof ENTRY_FIELDS>,
  { hasMove, move, ends }: { readonly hasMove: Bool; readonly move: Move; readonly ends: Bool },
): void {
  const shown = m.wire('shown', mux(hasMove, move, Move.zero));
  entry.valid.set(hasMove.or(ends));
  entry.end.set(ends);
  entry.from.set(shown.from);
  entry.to.set(shown.to);
  for (const field of ['promotion', 'piece', 'captured'] as const)
    entry[field].set(pack([shown[field]]).asUInt());
}
