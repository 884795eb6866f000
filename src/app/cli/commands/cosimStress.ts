/** `--stress`, which gives named positions the conditions that `--random` draws by lot. */
import { InvalidArgumentError } from 'commander';
import type { Stress } from '../../../host/verify/randomCases.ts';
import { wholeNumber } from '../command.ts';

export interface StressOption extends Omit<Stress, 'depth' | 'nodeLimit'> {
  readonly stalls?: boolean;
}

export const STRESS_FORMS =
  'window=OFFSET:WIDTH, root-ply=N, history=MOVE:MOVE, abort=CYCLES, reset=CYCLES, stalls';

/** Keeps a window round any score within the bounds of a request. */
const MAX_OFFSET = 500;

function parseHistory(text: string): string[] {
  const moves = text.split(':');
  const bad = moves.find((move) => !/^([a-h][1-8]){2}$/.test(move));
  if (bad === undefined) return moves;
  throw new InvalidArgumentError(`It must give the history in moves such as g1f3:g8f6, not "${bad}".`);
}

function parseCondition(text: string): StressOption {
  const [, name, value] = /^(root-ply|history|abort|reset)=(.*)$/.exec(text) ?? [];
  if (name === 'root-ply') return { rootPly: wholeNumber(0, 255)(value) };
  if (name === 'history') return { history: parseHistory(value) };
  if (name) return { [`${name}AfterCycles`]: wholeNumber(1)(value) };
  if (text === 'stalls') return { stalls: true };
  const window = /^window=(-?)(\d+):(\d+)$/.exec(text);
  if (!window) throw new InvalidArgumentError(`It must list some of ${STRESS_FORMS}.`);
  const offset = wholeNumber(0, MAX_OFFSET)(window[2]);
  return { window: { offset: window[1] ? -offset : offset, width: wholeNumber(1)(window[3]) } };
}

export function parseStress(text: string, earlier: StressOption = {}): StressOption {
  return text.split(',').reduce((stress, item) => ({ ...stress, ...parseCondition(item.trim()) }), earlier);
}

/** Empty if there is none. */
export function formatStress({
  window,
  rootPly,
  history = [],
  abortAfterCycles,
  resetAfterCycles,
  stalls,
}: StressOption): string {
  const values = {
    window: window && `${window.offset}:${window.width}`,
    'root-ply': rootPly,
    history: history.length > 0 ? history.join(':') : undefined,
    abort: abortAfterCycles,
    reset: resetAfterCycles,
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return [...given.map(([name, value]) => `${name}=${value}`), ...(stalls ? ['stalls'] : [])].join(',');
}
