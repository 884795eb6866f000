/** The terms that follow the search, and so stand beside the board and not inside the evaluator. */
import { all, type Bool, type Like, type ModuleBuilder } from '../../../compiler/hdl/index.ts';
import type { Design } from '../../design/design.ts';
import { hasState, statefulModule, type DesignTerm } from '../../evaluation/statefulModule.ts';
import type { TermInputs } from '../../evaluation/statefulTerm.ts';
import type { TermValue } from '../../signals/moves.ts';
import { onlyScoresPieces, runningCircuit } from './runningTerm.ts';

/** In the design's order: those that have state by nature, and those that `evaluator.incremental` gives some. */
export function termsWithState({ parameters, terms }: Design<'brutus'>): DesignTerm[] {
  return terms.filter(
    (term) => hasState(term) || (parameters.evaluator.incremental && onlyScoresPieces(term)),
  );
}

/** `ready` is there only if some term takes its own time. */
export function addStatefulTerms(
  m: ModuleBuilder,
  design: Design<'brutus'>,
  inputs: TermInputs,
): { values: Like<TermValue>[]; ready?: Bool } {
  const instances = termsWithState(design).map((term) => {
    const { name } = term;
    const doc = `${term.term.doc} The sum is updated in the cycle after each move.`;
    const module = hasState(term)
      ? term.module
      : statefulModule({ name, doc, circuit: runningCircuit(term) }, {}, design.search.stackPlies);
    const read = Object.entries(inputs).filter(([port]) => port in module.inputs);
    return m.instance(`term_${name}`, module, Object.fromEntries(read));
  });
  const timed = instances.flatMap(({ ready }) => ready ?? []);
  return {
    values: instances.map(({ middlegame, endgame }) => ({
      middlegame: middlegame.extend(16),
      endgame: endgame.extend(16),
    })),
    ready: timed.length > 0 ? m.wire('termsReady', all(timed)) : undefined,
  };
}
