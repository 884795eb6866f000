/**
 * Searches that lean on the search's options: deep enough for reductions and transpositions, with a past to repeat,
 * and most with a null window, at whose root the core may prune. Sparse positions keep them short.
 */
import { parseFen } from '../../machine/chess/fen.ts';
import { Random } from '../../machine/chess/random.ts';
import { randomHistory, withClockFor } from './histories.ts';
import { killerCases } from './killerCases.ts';
import type { CosimCase } from './randomCases.ts';

const SEED = 1;
const NODE_LIMIT = 4000;
const ROUNDS = [0, 1, 3, 7, 15, 23];
const OFFSETS = [-400, -150, -1, 0, 150, 400];

/** Here futile nodes find a quiet hash move, which they never try. */
const LOST_HASH_MOVE: CosimCase = {
  id: 'options: a hash move that never comes',
  position: parseFen('8/P1R5/8/8/8/1r1p4/3K4/k7 b - -'),
  stress: { depth: 4, nodeLimit: NODE_LIMIT },
};

export function optionCases(): CosimCase[] {
  return [...sparseCases(), LOST_HASH_MOVE];
}

function sparseCases(): CosimCase[] {
  const random = new Random(SEED);
  const sparse = killerCases().filter((_, index) => index % 3 === 0);
  return sparse.map(({ position, stress }, index) => {
    const history = randomHistory(random, position, ROUNDS[index % ROUNDS.length]);
    return {
      id: `options: search ${index + 1}`,
      position: withClockFor(random, position, history),
      stress: {
        depth: (stress?.depth ?? 0) + 1,
        window: random.oneIn(3) ? undefined : { offset: random.pick(OFFSETS), width: 1 },
        rootPly: random.below(256),
        nodeLimit: NODE_LIMIT,
        history,
      },
    };
  });
}
