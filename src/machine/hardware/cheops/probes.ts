import { Bool, Enum, Struct } from '../../../compiler/hdl/index.ts';
import { AnyUInt, probesOf } from '../../../compiler/hdl/probes.ts';
import { Kind, Square, SquareSet } from '../../signals/chess.ts';
import { Address, Datum, Filter, MicroWord, Place } from './shapes.ts';

export const CHARM = probesOf('generator', {
  state: Enum('State', ['idle', 'resume', 'targets', 'pawns', 'nobles']),
  operates: Bool,
  threats: Bool,
  prey: Kind,
  members: SquareSet,
  array: { question: Struct({ backwards: Bool, filter: Filter }), place: Place, members: SquareSet },
  scan: { found: Bool, square: Square },
});

export const PROCESSOR = probesOf('control', {
  pc: Address,
  word: MicroWord,
  executes: Bool,
  holds: Bool,
  listSize: AnyUInt,
  depth: Datum,
  alpha: Datum,
  beta: Datum,
  best: Datum,
  balance: Datum,
});
