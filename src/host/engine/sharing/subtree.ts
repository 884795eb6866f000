/** What passes between the searchers of one search, in threads or on other machines. It all travels as JSON. */
import { z } from 'zod';
import { INFINITE_SCORE, OVERFLOWED } from '../../../machine/protocol/jobs.ts';
import { MAX_HISTORY } from '../search/node.ts';
import { MAX_DEPTH, MAX_PLY } from '../search/scores.ts';
import { SWITCH_NAMES } from '../search/switches.ts';

/** So many loans fit one message, however long their games. */
export const MAX_BORROWERS = 16;
const MAX_MOVES = 256;
const MAX_LOANS = 4096;

const count = (most: number = Number.MAX_SAFE_INTEGER): z.ZodNumber => z.number().int().min(0).max(most);
const score = z.int().min(-INFINITE_SCORE).max(INFINITE_SCORE);
const move = z.string().regex(/^[a-h][1-8][a-h][1-8][nbrq]?$/);
const moves = z.array(move).max(MAX_MOVES);

const rootRole = z.strictObject({
  kind: z.literal('root'),
  /** To be tried first. The searcher orders the other moves. */
  favourites: moves,
});

const loanRole = z.strictObject({
  kind: z.literal('loan'),
  /** Each move's place in its node's order. */
  places: z.array(count(MAX_MOVES)).max(MAX_MOVES),
  /** Of the moves that the lender has searched. */
  bestScore: score,
  isPrincipal: z.boolean(),
});

/** Some moves of one node, and all that lies below them. */
const partSchema = z
  .strictObject({
    /** The node is the position after `line`, which is there for repetitions. */
    fen: z.string().max(120),
    line: z.array(move).max(MAX_HISTORY),
    afterPass: z.boolean(),
    ply: count(MAX_PLY),
    depth: count(MAX_DEPTH),
    alpha: score,
    beta: score,
    moves: moves.min(1),
    role: z.discriminatedUnion('kind', [rootRole, loanRole]),
  })
  .refine(({ alpha, beta }) => alpha < beta, { error: 'alpha must be below beta' })
  .refine(({ moves, role }) => role.kind === 'root' || role.places.length === moves.length, {
    error: 'each move must have a place',
  });
export type Part = z.infer<typeof partSchema>;

export const subtreeSchema = z.strictObject({
  part: partSchema,
  nodeLimit: count().nullable(),
  coreDepth: count(MAX_DEPTH).nullable(),
  /** The parts of the host search that are switched off. */
  off: z.array(z.enum(SWITCH_NAMES)).max(SWITCH_NAMES.length),
  /** What a loan's messages take. Less work than that is not offered. */
  loanMs: z.number().min(0),
  game: count(2 ** 31),
  search: count(),
});
export type Subtree = z.infer<typeof subtreeSchema>;

/** The variation starts with the move that beat alpha, and is empty if none did. */
const valueSchema = z.strictObject({ score, variation: moves });
export type PartValue = z.infer<typeof valueSchema>;

/** `left` are the moves of a loan that a cut-off left unsearched. */
const outcomeSchema = z.strictObject({ ...valueSchema.shape, left: moves });
export type Outcome = z.infer<typeof outcomeSchema>;

/** What the searcher has spent since it last said, on cancelled subtrees too. */
/** How a message writes a count that overflowed, since JSON would make it null, which is the model's. */
export const OVERFLOWED_TEXT = 'overflowed';
export const hardwareCountSchema = count()
  .nullable()
  .or(z.literal(OVERFLOWED_TEXT).transform(() => OVERFLOWED));

const effortSchema = z.strictObject({ nodes: count(), cycles: hardwareCountSchema });
export type Effort = z.infer<typeof effortSchema>;

/** There is no outcome after an abort, or at the node limit. */
export const subtreeResultSchema = z.strictObject({
  outcome: outcomeSchema.nullable(),
  effort: effortSchema,
});
export type SubtreeResult = z.infer<typeof subtreeResultSchema>;

/** How a subtree stands. Each report tells the whole state, so the next one mends the loss of any. */
export const reportSchema = z.strictObject({
  occasion: z.enum(['change', 'ask', 'routine']),
  /** All that is left of it is out on loan, so its searcher can take another. */
  isWaiting: z.boolean(),
  surplus: z.strictObject({ appeal: z.int(), moves: count(MAX_MOVES) }).nullable(),
  /** In answer to an ask. Their numbers rise. */
  lent: z.array(z.strictObject({ loan: count(), part: partSchema })).max(MAX_BORROWERS),
  /** All the loans that it still wants repaid. */
  loans: z.array(count()).max(MAX_LOANS),
  /** Only of a root. */
  best: valueSchema.nullable(),
  effort: effortSchema,
});
export type Report = z.infer<typeof reportSchema>;

export const instructionSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('ask'), borrowers: count(MAX_BORROWERS).min(1) }),
  /** With no outcome, the moves go back unsearched. */
  z.strictObject({ kind: z.literal('repay'), loan: count(), outcome: outcomeSchema.nullable() }),
]);
export type Instruction = z.infer<typeof instructionSchema>;

export const UNFINISHED: SubtreeResult = { outcome: null, effort: { nodes: 0, cycles: null } };
