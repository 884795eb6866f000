/** The `search` section of a design. */
import { z } from 'zod';
import { PIECE_KINDS } from '../chess/pieces.ts';
import type { OrderingOptions } from '../parts/orderings.ts';
import { MAX_PRIORITY } from '../parts/priorityRule.ts';
import { VICTIM_CASES, type PriorityTables } from '../parts/priorityTables.ts';
import type { SearchOptions } from '../parts/searchOptions.ts';
import { flag, listOf, oneOf, strictObject, wholeNumber } from './validation.ts';
import { variant } from './variant.ts';

export interface SearchParameters extends SearchOptions, OrderingOptions {
  readonly stackPlies: number;
  readonly killers: boolean | 'counting';
  readonly counterBits: number;
  /** How the controller's state machine is built. Left out, it is wired. */
  readonly controller?: 'wired' | 'microcoded';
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

/** `false`, `true` for the default settings, or the settings to change. A saved design holds them all. */
function option<Shape extends z.ZodRawShape>(
  doc: string,
  shape: Shape,
): z.ZodType<false | z.output<z.ZodObject<Shape>>> {
  const settings = z.preprocess((given) => (given === true ? {} : given), strictObject(shape));
  return z
    .union([z.literal(false), settings], { error: 'must be true, false or an object of settings' })
    .default(false)
    .describe(doc);
}

function setting(least: number, most: number, usual: number, doc: string): z.ZodType<number> {
  return wholeNumber(least, most).default(usual).describe(doc);
}

const worth = (usual: number): z.ZodType<number> => setting(1, 2000, usual, 'What taking one is worth.');
const TABLE_SIZES = Array.from({ length: 15 }, (_, power) => 64 << power);

const options = {
  nullMove: option('Pass, and cut off if a shallower search still reaches beta.', {
    depth: setting(1, 7, 2, 'The least depth at which a node passes.'),
    reduction: setting(1, 4, 2, 'The plies by which the search after a pass is shallower.'),
  }),
  futility: option('Near the horizon, trust a static score that is far outside the window.', {
    margin: setting(1, 1000, 120, 'Centipawns for each ply of depth.'),
    cutDepth: setting(0, 7, 3, 'The greatest depth at which a node far above beta returns at once.'),
    skipDepth: setting(
      0,
      7,
      1,
      'The greatest depth at which a node far below alpha tries only forcing moves.',
    ),
  }),
  delta: option('In quiescence, skip captures that cannot bring the score up to alpha.', {
    margin: setting(0, 2000, 150, 'What a capture may gain beyond its prey.'),
    pawn: worth(140),
    knight: worth(420),
    bishop: worth(430),
    rook: worth(740),
    queen: worth(1440),
  }),
  safeCaptures: flag
    .default(false)
    .describe('In quiescence, skip captures of a lesser piece that is defended. Needs split arrays.'),
  reductions: option('Search late quiet moves less deeply, and again in full if they beat alpha.', {
    depth: setting(2, 7, 3, 'The least depth at which a node reduces.'),
    after: setting(1, 31, 3, 'How many quiet moves are searched in full first.'),
    reduction: setting(1, 4, 1, 'The plies by which a late move is searched less.'),
  }),
  checkExtension: flag.default(false).describe('A reply to check costs no depth.'),
  repetition: flag.default(false).describe('Score a position as drawn if the line or the game has had it.'),
  table: option('A transposition table in block RAM.', {
    entries: oneOf(TABLE_SIZES).default(1024).describe('How many positions it holds.'),
    keyBits: variant([32, 48]).describe("The width of its keys: 32, the default, or Belle's 48."),
  }),
};

export const searchSchema: z.ZodType<SearchParameters> = strictObject({
  stackPlies: wholeNumber(8, 64).describe('The depth of the stacks, quiescence included.'),
  killers: z
    .union([flag, z.literal('counting')], { error: 'must be true, false or "counting"' })
    .describe('Keep one killer move a ply; or with "counting" two, ranked by their cut-offs.'),
  refutation: flag.optional().describe('Try early the reply that last refuted a move to the same square.'),
  history: flag.optional().describe('Order the empty target squares by their cut-offs so far.'),
  unordered: flag.optional().describe('Above the horizon, take moves by their squares alone, as a baseline.'),
  counterBits: wholeNumber(24, 64).describe('The width of the counters of nodes, moves and cycles.'),
  ...options,
  controller: variant(['wired', 'microcoded']).describe(
    'Build the state machine as wired logic, which is the default, or as a microprogram with a sequencer.',
  ),
  priority: prioritySchema
    .optional()
    .describe('The move order as tables: for each case, the priorities of a1 to h8.'),
});
