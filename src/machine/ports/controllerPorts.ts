/** The ports of the search's state machine, which a design may replace. docs/design/designs.md explains them. */
import { Bool, Stream, Struct, type Shape } from '../../compiler/hdl/index.ts';
import { Score } from '../signals/chess.ts';
import { Job, Outcome, type Sizes } from '../signals/job.ts';
import { Move, ShortMove, Step } from '../signals/moves.ts';
import { Generated } from './generatorPorts.ts';

export const CONTROLLER_INPUTS = {
  start: Bool,
  abort: Bool,
  atLimit: Bool,
  generated: Generated,
  lastMove: Move,
  evaluation: Struct({ ready: Bool, score: Score }),
};

export const CONTROLLER_OUTPUTS = {
  busy: Bool,
  outcome: Outcome,
  listed: Stream(ShortMove),
  countNode: Bool,
  quiescent: Bool,
  usesKillers: Bool,
  newKiller: Struct({ valid: Bool, move: ShortMove }),
};

export interface ControllerPorts {
  readonly inputs: typeof CONTROLLER_INPUTS & { job: Shape<Job> };
  readonly outputs: typeof CONTROLLER_OUTPUTS & { step: Shape<Step> };
}

export function controllerPorts(sizes: Sizes): ControllerPorts {
  return {
    inputs: { ...CONTROLLER_INPUTS, job: Job(sizes) },
    outputs: { ...CONTROLLER_OUTPUTS, step: Step(sizes.stackPlies) },
  };
}
