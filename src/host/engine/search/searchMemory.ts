import type { Design } from '../../../machine/design/design.ts';
import { NodeEvaluator } from './nodeEvaluator.ts';
import { Ordering } from './ordering.ts';
import type { Table } from './table.ts';

/** What outlasts a search. */
export interface SearchMemory {
  readonly evaluator: NodeEvaluator;
  readonly ordering: Ordering;
  readonly table: Table;
}

export function memoryOf(design: Design, table: Table): SearchMemory {
  const evaluator = new NodeEvaluator(design);
  return { evaluator, ordering: new Ordering(evaluator), table };
}
