/** How reports give a search's score. */
import { signed } from '../../platform/wording/numbers.ts';
import { INFINITE_SCORE, MATE, MAX_STATIC_SCORE } from './jobs.ts';

/** Both are null if the search stopped before it had one. */
export interface Outlook {
  readonly score: number | null;
  /** In moves: negative when being mated, and 0 when mated already. */
  readonly mate: number | null;
}

export function outlookOf(score: number): Outlook {
  if (Math.abs(score) <= MAX_STATIC_SCORE) return { score, mate: null };
  if (Math.abs(score) === INFINITE_SCORE) return { score: null, mate: null };
  const moves = Math.ceil((MATE - Math.abs(score)) / 2);
  return { score: null, mate: score > 0 ? moves : 0 - moves };
}

export function describeScore(score: number): string {
  const outlook = outlookOf(score);
  if (outlook.mate === null) return outlook.score === null ? 'no score' : signed(score);
  if (outlook.mate === 0) return 'mated';
  return outlook.mate > 0 ? `mate in ${outlook.mate}` : `mated in ${-outlook.mate}`;
}
