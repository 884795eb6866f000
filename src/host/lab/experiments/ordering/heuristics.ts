/** The orderings that are compared, as a core's options and as the host's switches. */
import type { SearchChanges } from '../../../../machine/design/design.ts';
import { STATIC_ORDER, type OrderingOptions } from '../../../../machine/moveOrder/orderings.ts';
import { PLAIN_SEARCH } from '../../../../machine/options/options.ts';
import { switchesWhere, type Switch, type Switches } from '../../../engine/search/switches.ts';

export interface Heuristic {
  readonly name: string;
  readonly core: SearchChanges;
  readonly host: Switches;
}

const DRAWS: readonly Switch[] = ['Threefold', 'FiftyMoves', 'InsufficientMaterial'];
/** As in Buchner's runs, every ordering starts with the hash move, which the shallower iterations supply. */
const BASE: readonly Switch[] = ['IterativeDeepening', 'TranspositionTable', 'HashMove', 'StaticOrder'];

function heuristic(name: string, options: OrderingOptions, switches: readonly Switch[]): Heuristic {
  return {
    name,
    core: { ...PLAIN_SEARCH, ...STATIC_ORDER, ...options },
    host: switchesWhere((each) => DRAWS.includes(each) || switches.includes(each)),
  };
}

export const NONE = heuristic('none', { unordered: true }, []);
export const STATIC = heuristic('static', {}, BASE);

export const HEURISTICS: readonly Heuristic[] = [
  NONE,
  STATIC,
  heuristic('simple killer', { killers: true }, [...BASE, 'Killers']),
  heuristic('counting killer', { killers: 'counting' }, [...BASE, 'Killers', 'CountingKillers']),
  heuristic('history', { history: true }, [...BASE, 'History']),
  heuristic('refutation', { refutation: true }, [...BASE, 'Refutation']),
  heuristic('all combined', { killers: 'counting', history: true, refutation: true }, [
    ...BASE,
    ...(['Killers', 'CountingKillers', 'History', 'Refutation'] as const),
  ]),
];

/** Any deeper, a search with no order would take longer than all the others together, many times over. */
export const DEEPEST_WITHOUT_ORDER = 4;
