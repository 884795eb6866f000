import type { Circuit } from '../circuit/circuit.ts';
import { charmMap } from './charmMap.ts';
import type { GeneratorMap } from './generatorMap.ts';
import { sequentialMap } from './sequentialMap.ts';
import { sharedMap } from './sharedMap.ts';
import { splitMap } from './splitMap.ts';

export const GENERATOR_MAPS: Readonly<Record<Circuit['generator'], GeneratorMap>> = {
  split: splitMap,
  shared: sharedMap,
  sequential: sequentialMap,
  charm: charmMap,
};
