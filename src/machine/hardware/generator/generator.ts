import { Bool, type ModuleBuilder, type ValueOf } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { Attacks, type Kings, type PositionState, type Step } from '../../parts/shapes.ts';
import type { Generated, Wanted } from '../../parts/generatorPorts.ts';
import { sharedGenerator } from './shared/sharedGenerator.ts';
import { splitGenerator } from './split/splitGenerator.ts';
import type { Steering } from './steering.ts';

export interface GeneratorPorts {
  /** For the caller to drive. */
  readonly wanted: Wanted;
  readonly generated: ValueOf<typeof Generated>;
  /** Empty with a shared array, which leaves them to the control array. */
  readonly attacks: ValueOf<typeof Attacks>;
  /** Only in a design whose options need them: one for the caller to drive, and one about the offer. */
  readonly steering: Steering;
  readonly targetIsDefended: Bool;
}

/** Adds the move generator that a design asks for, as the instance `generator`. */
export function generatorOf(
  m: ModuleBuilder,
  { parameters: { search, generator }, priority, modules }: Design,
  { position, kings, step }: { position: PositionState; kings: ValueOf<typeof Kings>; step: Step },
): GeneratorPorts {
  if (generator.arrays === 'split') {
    return m.instance('generator', splitGenerator(search.stackPlies, priority, modules, search), {
      position,
      kings,
      step,
    });
  }
  const ports = m.instance('generator', sharedGenerator(search, priority, generator), {
    position,
    kings,
    step,
  });
  return { ...ports, attacks: Attacks.zero, targetIsDefended: Bool.zero };
}
