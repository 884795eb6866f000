import type { Bool, ModuleBuilder, ModuleDefinition, Shape } from '../../../compiler/hdl/index.ts';
import type { ValuesOf } from '../../../compiler/hdl/struct.ts';
import type { Design } from '../../design/design.ts';
import type { Arrays } from '../../design/generatorSchema.ts';
import type { Generated, GeneratorInputs, GeneratorSettings } from '../../ports/generatorPorts.ts';
import type { Attacks } from '../../signals/moves.ts';
import { sharedGenerator } from './shared/sharedGenerator.ts';
import { splitGenerator } from './split/splitGenerator.ts';

/** Only the split generator knows both sides' attacks, and looks a move ahead. */
type Outputs = {
  generated: typeof Generated;
  attacks?: typeof Attacks;
  targetIsDefended?: Shape<Bool>;
  isLastCapture?: Shape<Bool>;
};
type Build = (
  design: Design<'brutus'>,
  settings: GeneratorSettings,
) => ModuleDefinition<GeneratorInputs, Outputs>;

const GENERATORS: Readonly<Record<Arrays, Build>> = {
  split: ({ priority, modules }, settings) => splitGenerator(settings, priority, modules),
  shared: ({ priority, parameters }, settings) => sharedGenerator(settings, priority, parameters.generator),
};

/** Adds the move generator that a design asks for, as the instance `generator`. */
export function generatorOf(
  m: ModuleBuilder,
  design: Design<'brutus'>,
  settings: GeneratorSettings,
  { position, kings, step }: Pick<ValuesOf<GeneratorInputs>, 'position' | 'kings' | 'step'>,
): ValuesOf<GeneratorInputs> & ValuesOf<Outputs> {
  const module = GENERATORS[design.parameters.generator.arrays](design, settings);
  return m.instance('generator', module, { position, kings, step });
}
