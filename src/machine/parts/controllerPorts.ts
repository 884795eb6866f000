/** The ports of the search's state machine, which a design may replace. docs/designs.md explains them. */
import { Bool, Stream, Struct, type Shape } from '../../compiler/hdl/index.ts';
import { Generated } from './generatorPorts.ts';
import { Job, Outcome, type Sizes } from './job.ts';
import { Move, ShortMove, Step } from './shapes.ts';
import { Score } from './signals.ts';

const inputs = {
  start: Bool,
  abort: Bool,
  atLimit: Bool,
  generated: Generated,
  lastMove: Move,
  evaluation: Struct({ ready: Bool, score: Score }),
};

const outputs = {
  busy: Bool,
  outcome: Outcome,
  listed: Stream(ShortMove),
  countNode: Bool,
  quiescent: Bool,
  usesKillers: Bool,
  newKiller: Struct({ valid: Bool, move: ShortMove }),
};

/** The events of docs/search.md, which a controller must give `m.probe` so that tools can follow its search. */
export const CONTROLLER_PROBES = ['entered', 'left', 'ply', 'move', 'depth', 'alpha', 'beta', 'score'];

export interface ControllerPorts {
  readonly inputs: typeof inputs & { job: Shape<Job> };
  readonly outputs: typeof outputs & { step: Shape<Step> };
}

export function controllerPorts(sizes: Sizes): ControllerPorts {
  return { inputs: { ...inputs, job: Job(sizes) }, outputs: { ...outputs, step: Step(sizes.stackPlies) } };
}
