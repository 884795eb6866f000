import type { Bool, ModuleBuilder } from '../../../../compiler/hdl/index.ts';
import type { PriorityRule } from '../../../moveOrder/priorityRule.ts';
import type { GeneratorSettings, Wanted } from '../../../ports/generatorPorts.ts';
import type { Square, SquareSet } from '../../../signals/chess.ts';
import type { PositionState } from '../../../signals/moves.ts';
import type { Cursor } from './cursor.ts';

/** What both stages of the split generator work from. */
export interface StageInputs {
  readonly m: ModuleBuilder;
  readonly rule: PriorityRule;
  readonly settings: GeneratorSettings;
  readonly position: PositionState;
  readonly wanted: Wanted;
  readonly cursor: Cursor;
  readonly ourKing: Square;
  readonly filters: {
    /** The squares that the mask lets through. */
    readonly open: SquareSet;
    readonly capturesOnly: Bool;
    /** Only in a design that can tell what is defended. */
    readonly shunsDefendedPawns?: Bool;
  };
}
