import { Bool, Enum, Struct } from '../../../compiler/hdl/index.ts';
import { probesOf } from '../../../compiler/hdl/probes.ts';
import { Square } from '../../signals/chess.ts';
import { OffsetCount } from './offsets.ts';

export const SEQUENTIAL = probesOf('generator', {
  state: Enum('State', ['finished', 'findKing', 'aim', 'guard', 'illegal', 'scan', 'test', 'resume']),
  cursor: Struct({ from: Square, offset: OffsetCount, to: Square, onBoard: Bool }),
  friendly: Bool,
  test: { passes: Bool },
});
