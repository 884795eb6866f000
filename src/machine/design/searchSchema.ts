/** The `search` section of a design. */
import { z } from 'zod';
import { PIECE_KINDS } from '../chess/pieces.ts';
import { MAX_PRIORITY } from '../parts/priorityRule.ts';
import { VICTIM_CASES, type PriorityTables } from '../parts/priorityTables.ts';
import { flag, listOf, strictObject, wholeNumber } from './validation.ts';

export interface SearchParameters {
  readonly stackPlies: number;
  readonly killers: boolean;
  readonly counterBits: number;
  /** Only in a design that has its own priority rule. */
  readonly priority?: PriorityTables;
}

function priorityRows<Case extends string>(cases: readonly Case[]): z.ZodType<Record<Case, number[]>> {
  const row = listOf(wholeNumber(0, MAX_PRIORITY), 64);
  const shape: z.ZodRawShape = Object.fromEntries(cases.map((which) => [which, row]));
  const rows: z.ZodType = strictObject(shape);
  return rows as z.ZodType<Record<Case, number[]>>;
}

export const prioritySchema: z.ZodType<PriorityTables> = strictObject({
  victim: priorityRows(VICTIM_CASES),
  aggressor: priorityRows(PIECE_KINDS),
  killerAggressor: priorityRows(PIECE_KINDS),
});

export const searchSchema: z.ZodType<SearchParameters> = strictObject({
  stackPlies: wholeNumber(8, 64).describe('The depth of the stacks, quiescence included.'),
  killers: flag.describe('Keep one killer move a ply.'),
  counterBits: wholeNumber(24, 64).describe('The width of the counters of nodes, moves and cycles.'),
  priority: prioritySchema
    .optional()
    .describe('The move order as tables: for each case, the priorities of a1 to h8.'),
});
