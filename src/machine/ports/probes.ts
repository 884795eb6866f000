/** The wires of every controller that tools watch. Paths start inside a searcher. */
import { Bool, Struct } from '../../compiler/hdl/index.ts';
import { AnyUInt, probesOf, type Probe } from '../../compiler/hdl/probes.ts';
import type { PieceCode } from '../chess/pieces.ts';
import { Score } from '../signals/chess.ts';
import { ShortMove } from '../signals/moves.ts';
import { CONTROLLER_INPUTS, CONTROLLER_OUTPUTS } from './controllerPorts.ts';

/** The events of docs/design/search.md, which a controller must give `m.probe` so that tools can follow its search. */
export const SEARCH_EVENT = {
  entered: Bool,
  left: Bool,
  ply: AnyUInt,
  move: ShortMove,
  depth: AnyUInt,
  alpha: Score,
  beta: Score,
  score: Score,
};

export const CONTROL = probesOf('control', {
  ...CONTROLLER_INPUTS,
  ...CONTROLLER_OUTPUTS,
  step: Struct({ make: Bool, unmake: Bool }),
  probe: Struct(SEARCH_EVENT),
});

/** It happens in a cycle in which `strobe` is high and `test` holds. The test reads each of `values` as a number. */
export interface CoverageEvent<Name extends string = string> {
  readonly name: string;
  readonly strobe: Probe<Bool>;
  readonly values?: Readonly<Record<Name, Probe>>;
  test?(values: Readonly<Record<Name, number>>, board: () => PieceCode[]): boolean;
}

export function coverageEvent<Name extends string>(
  name: string,
  strobe: Probe<Bool>,
  values?: CoverageEvent<Name>['values'],
  test?: CoverageEvent<Name>['test'],
): CoverageEvent {
  return { name, strobe, values, test };
}
