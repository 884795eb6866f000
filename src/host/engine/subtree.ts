/** The unit of work that the host search shares out to threads and to other machines. */
import { z } from 'zod';
import { INFINITE_SCORE } from '../../machine/protocol/jobs.ts';
import { MAX_HISTORY } from './search/node.ts';
import { MAX_DEPTH, MAX_PLY } from './search/scores.ts';
import { SWITCH_NAMES } from './search/switches.ts';

const count = (most: number = Number.MAX_SAFE_INTEGER): z.ZodNumber => z.number().int().min(0).max(most);
const score = z.int().min(-INFINITE_SCORE).max(INFINITE_SCORE);
const move = z.string().regex(/^[a-h][1-8][a-h][1-8][nbrq]?$/);

/** Plain data, which travels as JSON. */
export const subtreeSchema = z
  .strictObject({
    /** Equal for equal positions, so that one can go back to the worker whose table knows it. */
    key: count(),
    /** The subtree's root is the position after `moves`, which are there for repetitions. */
    fen: z.string().max(120),
    moves: z.array(move).max(MAX_HISTORY),
    afterPass: z.boolean(),
    ply: count(MAX_PLY),
    depth: count(MAX_DEPTH),
    alpha: score,
    beta: score,
    nodeLimit: count().nullable(),
    coreDepth: count(MAX_DEPTH).nullable(),
    /** The parts of the host search that are switched off. */
    off: z.array(z.enum(SWITCH_NAMES)).max(SWITCH_NAMES.length),
    game: count(2 ** 31),
    search: count(),
  })
  .refine(({ alpha, beta }) => alpha < beta, { error: 'alpha must be below beta' });
export type Subtree = z.infer<typeof subtreeSchema>;

export const subtreeResultSchema = z.strictObject({
  finished: z.boolean(),
  score,
  nodes: count(),
  cycles: count().optional(),
  /** The variation, where there is one. */
  moves: z
    .array(move)
    .max(2 * MAX_PLY)
    .optional(),
});
export type SubtreeResult = z.infer<typeof subtreeResultSchema>;

/** A host search of its own over a device of its own: in this thread, in another, or across a network. */
export interface Searcher {
  /** The most subtrees that it searches at once; more wait their turn. It may change at any time. */
  readonly capacity: number;
  /** After an abort it resolves at once, unfinished. It rejects with a `ToolError` if its device fails. */
  search(subtree: Subtree, signal: AbortSignal): Promise<SubtreeResult>;
  close(): Promise<void>;
}
