import { Bool } from '../../../../compiler/hdl/index.ts';
import { probesOf } from '../../../../compiler/hdl/probes.ts';
import { Square, SquareSet } from '../../../signals/chess.ts';
import { ARBITER_WIRES } from '../probes.ts';
import { Cursor } from './cursor.ts';

export const SPLIT = probesOf('generator', {
  cursor: Cursor,
  open: SquareSet,
  ourKing: Square,
  target: Square,
  entering: Bool,
  foundCheck: Bool,
  hasVictim: Bool,
  victimLasts: Bool,
  victims: { byPiece: SquareSet, byPawn: SquareSet, byKing: SquareSet },
  attackers: { aggressors: SquareSet, kingReaches: Bool },
  threats: { threatened: SquareSet, stopsCheck: SquareSet },
  victimChoice: ARBITER_WIRES,
  aggressorChoice: ARBITER_WIRES,
});
