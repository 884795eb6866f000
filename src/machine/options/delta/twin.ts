import * as scores from '../../protocol/jobs.ts';
import type { Searching, TwinHooks } from '../twin.ts';

// V8 folds a local constant into the code, but reads an import afresh at each use.
const { MAX_STATIC_SCORE } = scores;

type Settings = Record<'margin' | 'pawn' | 'knight' | 'bishop' | 'rook' | 'queen', number>;

export function twin({ stackPlies }: Searching, settings: Settings): TwinHooks {
  const { margin, pawn, knight, bishop, rook, queen } = settings;
  /** By the code of a kind, less one. */
  const gains = Int32Array.from([pawn, knight, bishop, rook, queen], (worth) => worth + margin);
  const leastGain = Math.min(...gains);
  /** By ply: the greatest gain that is hopeless. */
  const deficits = new Int32Array(stackPlies);
  return {
    concedes(ply, staticScore, alpha) {
      deficits[ply] = alpha > MAX_STATIC_SCORE ? 0 : alpha - staticScore;
      return leastGain <= deficits[ply];
    },
    skipsCapture: (ply, _, prey) => gains[prey - 1] <= deficits[ply],
  };
}
