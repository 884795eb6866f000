/** The transposition table of docs/search.md. */
import { MAX_STATIC_SCORE } from '../protocol/jobs.ts';
import { NO_MOVE, type Move } from './move.ts';

/** The words of an entry. */
const [KEY, GENERATION, DEPTH, BOUND, SCORE, MOVE, UPPER_KEY] = [0, 1, 2, 3, 4, 5, 6];
const WORDS = 7;

const [UPPER, LOWER, EXACT] = [0, 1, 2];

export const NO_ENTRY = -1;

/** Brings a mate `plies` nearer. Other scores stay as they are. */
function nearer(score: number, plies: number): number {
  if (score > MAX_STATIC_SCORE) return score + plies;
  return score < -MAX_STATIC_SCORE ? score - plies : score;
}

export class Table {
  private readonly words: Int32Array;
  private generation = 1;

  /** With long keys, `upperKey` gives the upper bits for the position that is being looked up or stored. */
  constructor(
    private readonly entries: number,
    private readonly upperKey: (() => number) | null,
  ) {
    this.words = new Int32Array(WORDS * entries);
  }

  empty(): void {
    this.generation = (this.generation + 1) | 0;
    if (this.generation !== 0) return;
    this.words.fill(0);
    this.generation = 1;
  }

  find(key: number): number {
    const entry = this.placeOf(key);
    const { words } = this;
    if (words[entry + KEY] !== key || words[entry + GENERATION] !== this.generation) return NO_ENTRY;
    return this.upperKey === null || words[entry + UPPER_KEY] === this.upperKey() ? entry : NO_ENTRY;
  }

  moveOf(entry: number): Move {
    return this.words[entry + MOVE];
  }

  /** `height` is the node's distance from the host's root. */
  scoreOf(entry: number, height: number): number {
    return nearer(this.words[entry + SCORE], 0 - height);
  }

  /** Whether the entry, with this score, makes a search needless. */
  settles(entry: number, score: number, depth: number, alpha: number, beta: number): boolean {
    const bound = this.words[entry + BOUND];
    if (this.words[entry + DEPTH] < depth) return false;
    return bound === EXACT || (bound === LOWER ? score >= beta : score <= alpha);
  }

  /** `move` is the last that beat alpha, if any did. */
  store(key: number, depth: number, height: number, score: number, beta: number, move: Move): void {
    const entry = this.placeOf(key);
    const { words } = this;
    words[entry + KEY] = key;
    if (this.upperKey !== null) words[entry + UPPER_KEY] = this.upperKey();
    words[entry + GENERATION] = this.generation;
    words[entry + DEPTH] = depth;
    words[entry + BOUND] = score >= beta ? LOWER : move === NO_MOVE ? UPPER : EXACT;
    words[entry + SCORE] = nearer(score, height);
    words[entry + MOVE] = move;
  }

  private placeOf(key: number): number {
    return WORDS * (key & (this.entries - 1));
  }
}
