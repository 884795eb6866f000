/** The unit of work that the host search shares out to threads and to other machines. */
import { z } from 'zod';

/** Plain data, which travels as JSON. */
export const subtreeSchema = z.strictObject({ fen: z.string().max(100), depth: z.int().min(0).max(120) });
export type Subtree = z.infer<typeof subtreeSchema>;

export const subtreeResultSchema = z.strictObject({ finished: z.boolean(), score: z.int(), nodes: z.int() });
export type SubtreeResult = z.infer<typeof subtreeResultSchema>;

/** A host search of its own over a device of its own: in this thread, in another, or across a network. */
export interface Searcher {
  /** The most subtrees that it searches at once; more wait their turn. It may change at any time. */
  readonly capacity: number;
  /** After an abort it resolves at once, unfinished. It rejects with a `ToolError` if its device fails. */
  search(subtree: Subtree, signal: AbortSignal): Promise<SubtreeResult>;
  close(): Promise<void>;
}
