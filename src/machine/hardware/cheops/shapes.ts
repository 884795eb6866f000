/** What the modules of CHEOPS say to each other. */
import {
  Bits,
  bitsFor,
  Bool,
  Enum,
  pack,
  recordOf,
  SInt,
  Struct,
  UInt,
} from '../../../compiler/hdl/index.ts';
import type { Shape, Value, ValueOf } from '../../../compiler/hdl/index.ts';
import { CHOICES, CONTROL_STORE_WORDS } from '../../microcode/format.ts';
import { MOVE_CLASSES } from '../../protocol/queries.ts';
import { Piece, Square } from '../../signals/chess.ts';
import { Status } from '../../signals/job.ts';
import { Move } from '../../signals/moves.ts';

/** What the buses, the registers and the push-down list hold. */
export const Datum = SInt(16);
export type Datum = ValueOf<typeof Datum>;

/** A move, a square, a filter or an address, from the low bits of a wider value. */
export function lowBits<V extends Value>(shape: Shape<V>, value: Value): V {
  return shape.from(pack([value]).truncate(shape.width));
}

export const Address = UInt(bitsFor(CONTROL_STORE_WORDS - 1));
export const MicroWord = Bits(64);
export const ProgramId = Bits(32);

const Source = Enum('Source', CHOICES.a);
export const AluOperation = Enum('Alu', CHOICES.alu);
export const CharmOperation = Enum('Charm', CHOICES.charm);

/** A word of the control store, field by field. */
export const Instruction = Struct({
  constant: Datum,
  target: Address,
  push: Bool,
  count: Bool,
  inverted: Bool,
  a: Source,
  b: Source,
  alu: AluOperation,
  to: Enum('Destination', CHOICES.to),
  charm: CharmOperation,
  board: Enum('Board', CHOICES.board),
  event: Enum('Event', CHOICES.event),
  condition: Enum('Condition', CHOICES.condition),
  flow: Enum('Flow', CHOICES.flow),
  status: Status,
});
export type Instruction = ValueOf<typeof Instruction>;

export const Filter = Struct(recordOf(MOVE_CLASSES, () => Bool));

/** One square, or all at once. To the bit-scan unit, `everywhere` means from the start. */
export const Place = Struct({ square: Square, everywhere: Bool });

/** From the processor to CHARM: an operation with the two buses, and the ALU's result for the move register. */
export const Order = Struct({
  operation: CharmOperation,
  operand: Datum,
  filter: Filter,
  writesMove: Bool,
  result: Datum,
});

/** From CHARM to the processor, which waits while it is `busy`. `piece` stands on the move's origin. */
export const Answer = Struct({ busy: Bool, found: Bool, inCheck: Bool, move: Move, piece: Piece });

/** The fields of a request that only CHEOPS reads. */
export const Query = Struct({ asked: Bool, square: UInt(8), mode: UInt(8) });

export const StoreWrite = Struct({ valid: Bool, address: Address, word: MicroWord });
