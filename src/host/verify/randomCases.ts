/** Generated positions, most of them with something that a plain request never tries. */
import type { UciMove } from '../../machine/chess/position.ts';
import { Random } from '../../machine/chess/random.ts';
import { randomPositions } from '../../machine/chess/randomPositions.ts';
import type { PositionRecord } from '../../machine/chess/records.ts';
import { randomHistory, withClockFor } from './histories.ts';

/** How the search of a position departs from a full window and an undisturbed core. */
export interface Stress {
  /** In place of the run's depth. It is cut to what the core's stack allows. */
  readonly depth?: number;
  /** Alpha lies at this offset from the full window's score, so that scores meet the bounds exactly. */
  readonly window?: { readonly offset: number; readonly width: number };
  readonly rootPly?: number;
  readonly history?: readonly UciMove[];
  readonly nodeLimit?: number;
  readonly abortAfterCycles?: number;
  readonly resetAfterCycles?: number;
}

export interface CosimCase extends PositionRecord {
  readonly stress?: Stress;
}

/** The share of cycles in which each of the core's ports is stalled during a run with generated positions. */
export const RANDOM_BACK_PRESSURE = 0.25;

const WINDOW_OFFSETS = [-300, -30, -2, -1, 0, 1, 30];
const WINDOW_WIDTHS = [1, 1, 2, 30, 400];
const HISTORY_ROUNDS = [0, 0, 1, 2, 6, 14, 23];

/** Small values are as likely as large ones, so that a disturbance meets the request, the search and the reply. */
function anyScale(random: Random, bits: number): number {
  return 1 + random.below(2 ** (bits - random.below(6)));
}

function randomStress(random: Random): Stress {
  const disturbance = random.below(8);
  return {
    window: random.oneIn(2)
      ? { offset: random.pick(WINDOW_OFFSETS), width: random.pick(WINDOW_WIDTHS) }
      : undefined,
    rootPly: random.oneIn(4) ? random.below(256) : undefined,
    nodeLimit: random.oneIn(8) ? anyScale(random, 8) : undefined,
    abortAfterCycles: disturbance === 0 ? anyScale(random, 11) : undefined,
    resetAfterCycles: disturbance === 1 ? anyScale(random, 11) : undefined,
  };
}

/** A third of the cases get a past. */
function withPast(random: Random, plain: CosimCase): CosimCase {
  if (!random.oneIn(3)) return plain;
  const history = randomHistory(random, plain.position, random.pick(HISTORY_ROUNDS));
  const position = withClockFor(random, plain.position, history);
  return { ...plain, position, stress: { ...plain.stress, history } };
}

export function* randomCases(count: number, seed: number): Generator<CosimCase> {
  const positions = randomPositions(seed);
  const [random, past] = [new Random(~seed), new Random(seed + 1)];
  for (let number = 1; number <= count; number++) {
    const id = `random position ${number} of seed ${seed}`;
    yield withPast(past, { id, position: positions.next().value, stress: randomStress(random) });
  }
}
