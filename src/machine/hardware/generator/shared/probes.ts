import { Bool } from '../../../../compiler/hdl/index.ts';
import { probesOf } from '../../../../compiler/hdl/probes.ts';
import { Square, SquareSet } from '../../../signals/chess.ts';
import { ARBITER_WIRES } from '../probes.ts';
import { Cursor } from './cursor.ts';

export const SHARED = probesOf('generator', {
  cursor: Cursor,
  open: SquareSet,
  ourKing: Square,
  findsVictim: Bool,
  array: { ours: SquareSet, byPiece: SquareSet, byPawn: SquareSet, byKing: SquareSet },
  choice: ARBITER_WIRES,
});
