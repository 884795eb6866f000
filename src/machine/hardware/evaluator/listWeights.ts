import { bitsFor, SInt, Vec, type ModuleBuilder } from '../../../compiler/hdl/index.ts';
import { constantName } from '../../../compiler/hdl/names.ts';
import { DEFAULT_WEIGHT_LIMIT, type WeightedTerm } from '../../evaluation/term.ts';
import { HALVES } from '../../evaluation/termFeatures.ts';

/** The compiler works the weights into tables and shifts, where nobody could read them, so they are listed too. */
export function listWeights(m: ModuleBuilder, { term, weights }: WeightedTerm): void {
  const Centipawns = SInt(bitsFor(term.weightLimit ?? DEFAULT_WEIGHT_LIMIT) + 1);
  const doc = `The weights, in centipawns; a list has its entry 0 last. They are already worked into the tables and
    shifts below.`;
  Object.entries(weights).forEach(([key, value], index) => {
    for (const half of HALVES) {
      const [name, heading] = [constantName(key, half), index === 0 && half === HALVES[0] ? doc : undefined];
      if ('length' in value)
        m.constant(
          name,
          Vec(value.length, Centipawns),
          value.map((each) => each[half]),
          heading,
        );
      else m.constant(name, Centipawns, value[half], heading);
    }
  });
}
