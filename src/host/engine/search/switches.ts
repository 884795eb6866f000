/** The parts of the host search that can be turned off. Each is an engine option of the same name. */
export const SWITCHES = {
  IterativeDeepening: 'Search depth 1, 2, 3 and so on. Off, a search with a depth goes straight to it.',
  AspirationWindows: 'Start an iteration with a narrow window round the last score.',
  PrincipalVariationSearch: 'Test the moves after the first with a null window.',
  TranspositionTable: 'Keep the results of nodes.',
  HashMove: "Try the table's move first.",
  StaticOrder: 'Try captures first, the greatest victim by the least aggressor.',
  Killers: 'Try next the two quiet moves that last cut off at this ply.',
  CountingKillers: 'Rank killers by how often they have cut off, not by how lately.',
  Refutation: 'Try next the quiet move that last refuted the previous move.',
  History: 'Order the other quiet moves by their cut-offs so far.',
  NullMove: 'Cut off if passing still beats beta in a shallower search.',
  Futility: 'Up to depth 4, trust a static score that is far outside the window.',
  ExtendedFutility: 'The same at depths 5 and 6, with wider margins.',
  Razoring: 'At depths 2 to 4, take a ply from a node that is far below alpha.',
  LateMoveReductions: 'Search late quiet moves less deeply, unless they surprise.',
  CheckExtension: 'Search a check one ply deeper.',
  Threefold: 'Score repetitions as draws.',
  FiftyMoves: 'Apply the fifty-move rule.',
  InsufficientMaterial: 'Score a position where no mate is possible as a draw.',
  BranchingFactor: 'Start an iteration only if the growth of the last ones says that there is time.',
} as const;

export type Switch = keyof typeof SWITCHES;
export type Switches = Readonly<Record<Switch, boolean>>;

export const SWITCH_NAMES = Object.keys(SWITCHES) as Switch[];

export function switchesWhere(isOn: (name: Switch) => boolean): Switches {
  return Object.fromEntries(SWITCH_NAMES.map((name) => [name, isOn(name)])) as Switches;
}

export const DEFAULT_SWITCHES: Switches = switchesWhere((name) => name !== 'CountingKillers');

/** Those that can change the score of a search to a fixed depth by leaving something out. */
export const SELECTIVE_SWITCHES: readonly Switch[] = [
  'NullMove',
  'Futility',
  'ExtendedFutility',
  'Razoring',
  'LateMoveReductions',
];
