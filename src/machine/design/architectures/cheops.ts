import { recordOf } from '../../../compiler/hdl/index.ts';
import { weight } from '../../evaluation/term.ts';
import { assemble, MicrocodeError } from '../../microcode/assembler.ts';
import { ENTRIES } from '../../microcode/format.ts';
import { stockRoutines } from '../../microcode/programs/stock.ts';
import { stockPriorityRule, type PriorityRule } from '../../moveOrder/priorityRule.ts';
import { programIdOf } from '../../protocol/microcode.ts';
import { COUNTED_KINDS } from '../../signals/chess.ts';
import { DesignError } from '../designError.ts';
import { microcodeSchema } from '../microcodeSchema.ts';
import { designSchema, sizesSchema, type CheopsParameters } from '../schema.ts';
import type { ArchitectureRules, Microcode } from './architecture.ts';

/** CHARM has no comparator tree: it scans for one kind of victim at a time, and for pawns before nobles. */
const CHARM_ORDER: PriorityRule = {
  ...stockPriorityRule,
  aggressor: ({ piece }) => Number(piece === 'pawn'),
};

export function microcodeOf({ search, microcode }: CheopsParameters): Microcode {
  const stock = stockRoutines(microcode.values, search.stackPlies);
  try {
    const program = assemble(recordOf(ENTRIES, (entry) => microcode.routines?.[entry] ?? stock[entry]));
    return { program, id: programIdOf(program.words) };
  } catch (error) {
    if (!(error instanceof MicrocodeError)) throw error;
    throw new DesignError(error.problems.map((problem) => `microcode.routines.${problem}`).join('\n'));
  }
}

export const cheops: ArchitectureRules<CheopsParameters> = {
  capabilities: ['moves', 'perft', 'search', 'query', 'load'],
  parts: [],
  schema: () => designSchema('cheops', { search: sizesSchema('cheops'), microcode: microcodeSchema }),
  behaviour(parameters) {
    const { values } = parameters.microcode;
    return {
      cores: 1,
      tempo: 0,
      modules: {},
      generator: 'charm',
      priority: CHARM_ORDER,
      search: parameters.search,
      weights: { material: recordOf(COUNTED_KINDS, (kind) => weight(values[kind], values[kind])) },
      microcode: microcodeOf(parameters),
    };
  },
  // One core serves any microprogram, so the hash leaves that out.
  hashed: ({ architecture, search, link }) => ({ architecture, search, link }),
};
