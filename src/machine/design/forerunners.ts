/** The architectures before Brutus have few options. This gives them the whole form that the rest of Cassius reads. */
import { recordOf } from '../../compiler/hdl/index.ts';
import { assemble, MicrocodeError } from '../parts/microcode/assembler.ts';
import { ENTRIES, type Microprogram } from '../parts/microcode/format.ts';
import { stockRoutines } from '../parts/microcode/programs/stock.ts';
import { stockPriorityRule, type PriorityRule } from '../parts/priorityRule.ts';
import { tabulatePriorities } from '../parts/priorityTables.ts';
import { COUNTED_KINDS } from '../parts/signals.ts';
import { weight, type EvaluationTerm } from '../parts/term.ts';
import { programIdOf } from '../protocol/microcode.ts';
import type { DesignParts } from './description.ts';
import { DesignError } from './designError.ts';
import { PARAMETER_SCHEMAS } from './schema.ts';
import type { Architecture, Belle1976Parameters, CheopsParameters, DesignParameters } from './schema.ts';
import { parse } from './validation.ts';

/** What a control store holds at power-up, and what a host loads into one that holds anything else. */
export interface Microcode {
  readonly program: Microprogram;
  readonly id: number;
}

/** CHARM has no comparator tree: it scans for one kind of victim at a time, and for pawns before nobles. */
const CHARM_ORDER: PriorityRule = {
  ...stockPriorityRule,
  aggressor: ({ piece }) => Number(piece === 'pawn'),
};

function sectionsOf(saved: Belle1976Parameters | CheopsParameters): { search: object; terms: object } {
  if (saved.architecture === 'belle-1976') return { search: saved.search, terms: saved.evaluator.terms };
  const { values } = saved.microcode;
  return {
    search: { ...saved.search, priority: tabulatePriorities(CHARM_ORDER) },
    terms: { material: recordOf(COUNTED_KINDS, (kind) => weight(values[kind], values[kind])) },
  };
}

/** The plainest `brutus` that scores and searches as this machine does. Its schema turns every later option off. */
export function wholeForm(
  saved: Belle1976Parameters | CheopsParameters,
  known: readonly EvaluationTerm[],
): DesignParameters {
  const { version, architecture, name, link, ownParts } = saved;
  const { search, terms } = sectionsOf(saved);
  const plain = parse(PARAMETER_SCHEMAS.brutus(known), {
    version,
    architecture: 'brutus',
    name,
    search: { ...search, killers: false },
    generator: { arrays: 'split' },
    evaluator: { pipeline: 0, incremental: false, terms },
    link,
    ...(ownParts && { ownParts }),
  });
  return { ...plain, architecture };
}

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

/** A forerunner has no module to replace. Terms are the host's on `belle-1976`, so it may have its own. */
export function checkPartsFit(architecture: Architecture, parts: DesignParts): void {
  if (architecture === 'brutus') return;
  const allowed = architecture === 'belle-1976' ? ['terms'] : [];
  const [name] =
    Object.entries(parts).find(([key, part]) => part !== undefined && !allowed.includes(key)) ?? [];
  if (name) throw new DesignError(`parts.${name}: the ${architecture} architecture has no such part`);
}
