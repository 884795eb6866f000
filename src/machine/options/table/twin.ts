import { MAX_STATIC_SCORE } from '../../protocol/jobs.ts';
import { FIFTY_MOVES } from '../../signals/job.ts';
import type { Searching, TwinHooks } from '../twin.ts';

/** The words of an entry. */
const [KEY, UPPER_KEY, GENERATION, DEPTH, BOUND, SCORE, MOVE] = [0, 1, 2, 3, 4, 5, 6];
const WORDS = 7;

const [UPPER, LOWER, EXACT] = [0, 1, 2];

/** Brings a mate `plies` nearer. Other scores stay as they are. */
function nearer(score: number, plies: number): number {
  if (score > MAX_STATIC_SCORE) return score + plies;
  return score < -MAX_STATIC_SCORE ? score - plies : score;
}

export function twin(
  { board }: Searching,
  { entries, keyBits }: { entries: number; keyBits?: number },
): TwinHooks {
  const words = new Int32Array(WORDS * entries);
  let generation = 1;
  const tableKey = (): number =>
    board.positionKey() ^ (board.enPassant < 0 ? 0 : (8 | (board.enPassant & 7)) << 5);
  const upperKey = (): number => (keyBits === 48 ? board.upperKey() : 0);
  return {
    begins({ keepTables }) {
      if (keepTables === true) return;
      generation = (generation + 1) | 0;
      if (generation !== 0) return;
      words.fill(0);
      generation = 1;
    },
    appraises(node) {
      const key = tableKey();
      const entry = WORDS * (key & (entries - 1));
      if (words[entry + KEY] !== key || words[entry + GENERATION] !== generation) return false;
      if (words[entry + UPPER_KEY] !== upperKey()) return false;
      node.firstMove = words[entry + MOVE];
      if (node.ply === 0 || node.clock + node.depth >= FIFTY_MOVES || words[entry + DEPTH] < node.depth)
        return false;
      const [bound, score] = [words[entry + BOUND], nearer(words[entry + SCORE], 0 - node.height)];
      const fits = bound === EXACT || (bound === LOWER ? score >= node.beta : score <= node.alpha);
      return fits && node.settle(score);
    },
    returns({ depth, height, beta }, score, goodMove) {
      const key = tableKey();
      const entry = WORDS * (key & (entries - 1));
      words[entry + KEY] = key;
      words[entry + UPPER_KEY] = upperKey();
      words[entry + GENERATION] = generation;
      words[entry + DEPTH] = depth;
      words[entry + BOUND] = score >= beta ? LOWER : goodMove === 0 ? UPPER : EXACT;
      words[entry + SCORE] = nearer(score, height);
      words[entry + MOVE] = goodMove;
    },
  };
}
