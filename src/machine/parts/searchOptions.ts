/** The options of the stock search, each `false` or its settings. docs/search.md defines them. */

export interface NullMoveSettings {
  /** The least depth at which a node passes. */
  readonly depth: number;
  readonly reduction: number;
}

export interface FutilitySettings {
  /** For each ply of depth. */
  readonly margin: number;
  /** The greatest depth at which a node far above beta returns at once. */
  readonly cutDepth: number;
  /** The greatest depth at which a node far below alpha tries only forcing moves. */
  readonly skipDepth: number;
}

export const PREY = ['pawn', 'knight', 'bishop', 'rook', 'queen'] as const;

/** A capture is taken to gain at most the margin and the value of its prey. */
export type DeltaSettings = Readonly<Record<'margin' | (typeof PREY)[number], number>>;

export interface ReductionSettings {
  /** The least depth at which a node reduces. */
  readonly depth: number;
  /** How many quiet moves are searched in full first. */
  readonly after: number;
  readonly reduction: number;
}

export interface TableSettings {
  /** A power of two. */
  readonly entries: number;
  /** How much of a position's key tells its entry from another's. Left out, 32. */
  readonly keyBits?: 32 | 48;
}

/** One that is left out is off. */
export interface SearchOptions {
  readonly nullMove?: NullMoveSettings | false;
  readonly futility?: FutilitySettings | false;
  readonly delta?: DeltaSettings | false;
  readonly safeCaptures?: boolean;
  readonly reductions?: ReductionSettings | false;
  readonly checkExtension?: boolean;
  readonly repetition?: boolean;
  readonly table?: TableSettings | false;
}

/** Every option off: plain alpha-beta. */
export const PLAIN_SEARCH = {
  nullMove: false,
  futility: false,
  delta: false,
  safeCaptures: false,
  reductions: false,
  checkExtension: false,
  repetition: false,
  table: false,
} as const satisfies Required<SearchOptions>;

export function optionsOn(options: SearchOptions): (keyof SearchOptions)[] {
  return (Object.keys(PLAIN_SEARCH) as (keyof SearchOptions)[]).filter((name) => options[name]);
}

/** For `safeCaptures`, by kind code. A king takes nothing that is defended, so it never has more to lose. */
export const EXCHANGE_RANKS: readonly number[] = [0, 0, 1, 1, 2, 3, 0];
