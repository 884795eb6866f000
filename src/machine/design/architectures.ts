import type { ArchitectureRules } from './architectures/architecture.ts';
import { belle1976 } from './architectures/belle1976.ts';
import { brutus } from './architectures/brutus.ts';
import { cheops } from './architectures/cheops.ts';
import type { Architecture, ParametersOf } from './schema.ts';

export const RULES_OF: { readonly [Name in Architecture]: ArchitectureRules<ParametersOf[Name]> } = {
  brutus,
  'belle-1976': belle1976,
  cheops,
};
