/** Holds a finished run against the reference: move for move, or node for node. */
import type { UciMove } from '../../../machine/chess/position.ts';
import type { SearchResult } from '../../../machine/protocol/jobs.ts';
import { encodeMove, NO_MOVE } from '../../../machine/protocol/wireMoves.ts';
import type { NodeEntered } from '../../../machine/reference/hooks.ts';
import { grouped, counted } from '../../../platform/wording/numbers.ts';
import type { Run } from './run.ts';

export interface ReferenceAnswer {
  readonly moves: readonly UciMove[];
  readonly search: SearchResult | null;
  /** A `nodeRow` for each node, in the order of entry. */
  readonly rows: Int32Array;
}

export interface Verdict {
  readonly agrees: boolean;
  /** How many moves or nodes are the same before the first that differs. */
  readonly matched: number;
  readonly text: string;
}

export const ROW_LENGTH = 6;
/** No score is this large. */
const NEVER_LEFT = 1 << 16;

export function nodeRow({ ply, move, depth, alpha, beta }: NodeEntered, score: number | null): number[] {
  return [ply, encodeMove(move ?? '') ?? NO_MOVE, depth, alpha, beta, score ?? NEVER_LEFT];
}

function verdictOn(noun: string, counts: readonly number[], isSame: (index: number) => boolean): Verdict {
  let matched = 0;
  while (matched < Math.min(...counts) && isSame(matched)) matched++;
  const agrees = matched === Math.max(...counts);
  const text = agrees
    ? `The reference agrees: ${counted(matched, noun)}, in the same order.`
    : `The reference differs at ${noun} ${grouped(matched + 1)}.`;
  return { agrees, matched, text };
}

export function judge({ record, outcome }: Run, { moves, search, rows }: ReferenceAnswer): Verdict {
  const { listed, entered } = record;
  if (search === null)
    return verdictOn('move', [listed.length, moves.length], (at) => listed[at] === moves[at]);
  const onColumns = (count: number): Verdict =>
    verdictOn('node', [entered.length, rows.length / ROW_LENGTH], (at) => {
      const node = entered[at];
      const row = nodeRow(node, node.leftAt === Infinity ? null : node.score);
      return row.every((value, column) => column >= count || value === rows[at * ROW_LENGTH + column]);
    });
  const verdict = onColumns(ROW_LENGTH);
  if (!verdict.agrees) {
    // A wrong score spreads up to the root, so the first node that is entered differently says more.
    const onEntries = onColumns(ROW_LENGTH - 1);
    return onEntries.agrees ? verdict : onEntries;
  }
  const results = ['status', 'score', 'bestMove', 'nodes'] as const;
  if (results.every((key) => outcome?.[key] === search[key])) return verdict;
  return { ...verdict, agrees: false, text: 'The reference has the same nodes, but another result.' };
}
